"""An answer outside the site: a chart note, or a reference list."""
