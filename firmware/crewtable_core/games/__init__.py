"""Each game's rules, in a package whose `GAME` is its number in journals and decks."""
