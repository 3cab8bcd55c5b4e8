"""Finds the card behind a tag, in all the enrolled decks of one game."""

from crewtable_core import deck
from crewtable_device import files


class Decks:
    def __init__(self, game: int) -> None:
        self.game = game
        self.has_newer = False  # a deck in a format that this firmware leaves alone
        self._entries = b""
        for name in files.names(deck.FOLDER):
            data = files.read(deck.FOLDER + "/" + name)
            if data[: deck.HEAD_BYTES] == bytes((deck.VERSION, game)):
                self._entries += data[deck.HEAD_BYTES :]
            elif data and data[0] > deck.VERSION:
                self.has_newer = True

    def card(self, key: bytes) -> "int | None":
        start = self._entries.find(key)
        while start > 0 and start % deck.ENTRY_BYTES:
            start = self._entries.find(key, start + 1)
        return None if start < 0 else self._entries[start + deck.KEY_BYTES]

    def has_all(self, cards: "list[int]") -> bool:
        starts = range(deck.KEY_BYTES, len(self._entries), deck.ENTRY_BYTES)
        enrolled = bytes(self._entries[start] for start in starts)
        return all(bytes((card,)) in enrolled for card in cards)
