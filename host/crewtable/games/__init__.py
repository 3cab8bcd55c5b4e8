"""The games that the host knows. Judging, syncing and the logbook reach one only through here."""

from collections.abc import Iterable, Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple, Protocol, cast

from crewtable.errors import CrewtableError

Record = dict[str, Any]
Verdict = dict[str, Any]

# By the name that records give. A game's adapter is the module crewtable.<name>.game.
NUMBERS = {"crew": 1, "solstice": 2}
NAMES = {number: name for name, number in NUMBERS.items()}
DEFAULT = "crew"


class Malformed(CrewtableError):
    """A record, or a journal entry's body, that describes no game."""


class Summary(NamedTuple):
    """What the logbook lists and counts. A game without missions or tricks gives 0."""

    mission: int
    players: int
    result: str
    tricks: int
    verified: bool
    distress: bool
    text: str


class Step(NamedTuple):
    chapter: str  # such as "Trick 3"
    text: str


class Score(NamedTuple):
    mission: int
    attempts: int
    distress: bool
    score: int
    state: str


class Card(NamedTuple):
    """Something that carries a tag."""

    code: int  # in a deck, below 256
    name: str  # short and unique, as records write it, such as "P4"
    words: str  # as people say it, such as "pink 4"; up to 21 letters
    group: str  # one word for `crewtable enroll` to ask for, such as "playing" or "tasks"
    optional: bool = False  # enrolled only when asked for


class Game(Protocol):
    """A body is the game's own bytes in a journal entry, or its public view. Every function
    that takes a record or a body raises Malformed for a bad one."""

    # Reads bodies from standard input, each behind two bytes of length, and prints a line for each.
    MICROPYTHON_SCRIPT: Path
    CARDS: Sequence[Card]  # in the order in which they are enrolled

    def judge(self, record: Record) -> Verdict: ...
    def read_script_line(self, line: str) -> Verdict: ...
    def to_body(self, record: Record) -> bytes: ...
    def to_record(self, body: bytes) -> Record: ...
    def summarise(self, body: bytes) -> Summary: ...
    def story(self, body: bytes) -> list[Step]: ...
    def scores(self, summaries: Iterable[Summary]) -> list[Score]: ...


class Staging(NamedTuple):
    """How a record was acted out at a virtual table."""

    played: list[int]  # the indexes of the actions that people made
    unplayable: dict[int, str]  # mistakes that no card or button can make, with their refusals
    stopped_early: bool  # the record left the game open, so one more action had to end it
    parts: int = 1  # the journal entries that the game took


class Players(Protocol):
    """The module crewtable.<name>.players, which only the simulator uses."""

    def play(self, table: Any, record: Record) -> Staging: ...


def shown(value: object) -> str:
    """A user's value, short and harmless enough for a message."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    text = repr(value)
    return text if len(text) <= 40 else text[:37] + "..."


def number_in(value: object, what: str, lowest: int, highest: int) -> int:
    if type(value) is not int or not lowest <= value <= highest:
        raise Malformed(f"{what} must be a number from {lowest} to {highest}, not {shown(value)}")
    return value


def list_in(value: object, what: str) -> list[Any]:
    if not isinstance(value, list):
        raise Malformed(f"{what} must be a list, not {shown(value)}")
    return value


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
    return cast(Game, import_module(f"crewtable.{NAMES[number]}.game"))


def players(number: int) -> Players:
    return cast(Players, import_module(f"crewtable.{NAMES[number]}.players"))
