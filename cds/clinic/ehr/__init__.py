"""Requests from a health record: HL7 Infobutton and CDS Hooks."""
