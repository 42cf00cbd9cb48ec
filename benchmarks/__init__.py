"""One command per row of docs/benchmarks.md: `python -m benchmarks.NAME`."""
