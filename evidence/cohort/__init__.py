"""Cohort search over patients' notes, after Eichmann (2011). Nothing here stores a note or uses the network."""
