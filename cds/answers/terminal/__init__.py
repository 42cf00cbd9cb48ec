"""Results laid out for a terminal. Imported only when needed, since JSON output should not wait for rich."""
