"""Each game's dialogue with the players. One is loaded at a time."""
