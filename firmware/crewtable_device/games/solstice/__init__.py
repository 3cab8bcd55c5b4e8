"""The table's dialogue with players of Solstice."""
