"""Rebuilds the weights, from a checkout: see `python -m evidence.read.train --help`."""
