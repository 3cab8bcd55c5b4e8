"""Decks: which tag is on which card, on a table and in files."""
