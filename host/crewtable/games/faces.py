"""Cards as a game's board hands them to whatever draws them."""

from typing import NamedTuple


class Face(NamedTuple):
    """One without a suit shows its words alone."""

    name: str  # as the table's screen writes it
    words: str
    suit: str = ""
    rank: str = ""


FACE_DOWN = Face("", "a card, face down", "back")
