"""The games that the host knows. Judging, syncing and the logbook reach one only through here."""

from functools import cache
from importlib import import_module
from typing import cast

from crewtable.errors import CrewtableError
from crewtable.games.checks import Malformed, shown
from crewtable.games.interface import (
    Card,
    Game,
    Players,
    Record,
    Score,
    Staging,
    Step,
    Summary,
    Verdict,
)

__all__ = [
    "Card",
    "Game",
    "Malformed",
    "Record",
    "Score",
    "Staging",
    "Step",
    "Summary",
    "Verdict",
    "shown",
]

# By the name that records give. A game's adapter is the module <name>.game.
NUMBERS = {"crew": 1, "solstice": 2}
NAMES = {number: name for name, number in NUMBERS.items()}
DEFAULT = "crew"


def number_of(record: Record) -> int:
    name = record.get("game")
    number = NUMBERS.get(DEFAULT if name is None else name.lower() if type(name) is str else "")
    if number is None:
        raise Malformed(f"unknown game {shown(name)}; there is {', '.join(NUMBERS)}")
    return number


@cache
def adapter(number: int) -> Game:
    if number not in NAMES:
        raise CrewtableError(f"Game {number} is unknown to this crewtable. Upgrade crewtable.")
    return cast(Game, import_module(f"{__name__}.{NAMES[number]}.game"))


def players(number: int) -> Players:
    return cast(Players, import_module(f"{__name__}.{NAMES[number]}.players"))
