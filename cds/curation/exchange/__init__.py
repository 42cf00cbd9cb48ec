"""Labelled questions in and out of files."""
