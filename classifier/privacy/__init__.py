"""Decides which words may leave the site."""
