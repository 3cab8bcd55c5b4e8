"""A short evening at the virtual table, for the terminal and for the manual's pictures."""
