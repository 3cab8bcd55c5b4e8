"""The games that the host knows. Judging, syncing and the logbook reach one only through here."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules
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
from crewtable_core import games as rules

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

# A game's name, as records give it, is that of its packages: here, in the core and on the device.
NAMES: dict[int, str] = dict(
    sorted(
        (import_module(f"{rules.__name__}.{found.name}").GAME, found.name)
        for found in iter_modules(rules.__path__)
    )
)
NUMBERS = {name: number for number, name in NAMES.items()}
DEFAULT = NAMES[min(NAMES)]  # of a new table, and of a record that names none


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
