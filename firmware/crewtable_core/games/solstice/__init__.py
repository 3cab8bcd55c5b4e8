"""The rules of Solstice, as far as they are known and a table can check them."""

GAME = 2  # this game's number in journals and decks
