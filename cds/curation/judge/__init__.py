"""Blind judging of pooled citations, and the comparison of rankers (after Sneiderman and colleagues, 2007)."""
