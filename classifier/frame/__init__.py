"""Finds the clinical phrases of a question and gives each its PICO role."""
