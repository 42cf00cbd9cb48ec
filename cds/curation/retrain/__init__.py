"""Fitting the type classifier to a site's labels, and choosing which model is live."""
