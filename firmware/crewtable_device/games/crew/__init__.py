"""The table's dialogue with players of The Crew."""
