from typing import NamedTuple


class Card(NamedTuple):
    """A card as the pages draw it. One without a suit shows its words alone."""

    name: str  # as the table's screen writes it
    words: str
    suit: str = ""
    rank: str = ""


FACE_DOWN = Card("", "a card, face down", "back")
