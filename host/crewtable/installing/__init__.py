"""Installing on a new board with no crewtable beside it: one image file, and a web page."""
