"""Marking the parts of a question."""
