"""The French and Italian catalogues. `python -m cds.locale` brings them up to date with the source."""
