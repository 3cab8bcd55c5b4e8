"""One module for each chip."""
