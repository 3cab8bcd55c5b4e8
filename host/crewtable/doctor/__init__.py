"""Finds what is wrong with a built table, and names the wire to check."""
