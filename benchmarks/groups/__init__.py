"""One module for each group. Its `measure()` yields names and figures."""
