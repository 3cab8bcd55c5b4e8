"""Cards as a game's board hands them to whatever draws them."""

from typing import NamedTuple

from crewtable.games.phrasing import Later, Wording


class Face(NamedTuple):
    """One without a suit shows its words alone."""

    name: str  # as records write it
    wording: Wording
    suit: str = ""  # as the style sheet calls it
    rank: str = ""
    sign: Wording = ""  # the suit's, in one character
    suit_name: Wording = ""

    @property
    def words(self) -> str:
        return str(self.wording)

    @property
    def short(self) -> str:
        return f"{self.sign}{self.rank}" or self.name


FACE_DOWN = Face("", Later("games.face_down"), "back")
