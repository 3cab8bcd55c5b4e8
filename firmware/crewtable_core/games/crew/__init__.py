"""The rules of The Crew."""

GAME = 1  # this game's number in journals and decks
