"""Tells the game and the language on a screen from its bottom row, which labels the keys."""

from functools import cache
from itertools import product
from typing import NamedTuple

from crewtable import games
from crewtable.firmware.texts import LANGUAGES, texts

Labels = tuple[str, ...]  # of the left, middle and right key


class Wording(NamedTuple):
    game: str = games.DEFAULT
    language: str = LANGUAGES[0]

    def say(self, key: str, *values: object) -> str:
        return _texts(self)[key].format(*values)

    def labels(self, row: str) -> Labels | None:
        """None if this game never shows that row in this language."""
        return _key_rows(self).get(row.replace(" ", ""))

    def as_shown(self, row: str) -> "Wording":
        """Games share most rows, so the one that changes least is taken."""
        if len(row.split()) < 2:  # it may be half drawn
            return self
        others = map(Wording._make, product((self.game, *games.NUMBERS), LANGUAGES))
        return next((each for each in (self, *others) if each.labels(row)), self)


@cache
def _texts(wording: Wording) -> dict[str, str]:
    return texts(*wording)


@cache
def _key_rows(wording: Wording) -> dict[str, Labels]:
    rows = [text for key, text in _texts(wording).items() if key.startswith("keys_")]
    return {row.replace("|", "").replace(" ", ""): tuple(row.split("|")) for row in rows}
