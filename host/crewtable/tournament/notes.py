"""What a logbook notes about an event. Notes are only ever added, so merging is a set union.

A note's identity is the hash of its JSON, so every version has to write the same text for it.
"""

import json
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, NamedTuple

from crewtable.errors import CrewtableError
from crewtable.logbook.database import Logbook, identity

MOST_MISSIONS = 50
MOST_ATTEMPTS = 9  # so that no win scores worse than a mission left unwon
MOST_MINUTES = 24 * 60
MOST_POINTS = 1000
LONGEST_NAME = 60
LONGEST_REASON = 500

SCHEMA = """CREATE TABLE IF NOT EXISTS event_notes (
    event TEXT NOT NULL, hash BLOB NOT NULL, kind TEXT NOT NULL, note TEXT NOT NULL,
    UNIQUE (event, hash)
)"""


class _Limits:
    """Stands for pydantic's Field, whose import would double the time of every command."""

    def __init__(self, **limits: object) -> None:
        self._limits = limits

    def __get_pydantic_core_schema__(self, source: object, handler: Any) -> Any:
        return handler(source) | self._limits


Key = Annotated[str, _Limits(pattern="^[0-9a-f]{8}$")]
Name = Annotated[str, _Limits(pattern=r"^\P{Cc}+$", max_length=LONGEST_NAME)]  # no control codes
MissionNumber = Annotated[int, _Limits(ge=1, le=255)]
Players = Annotated[int, _Limits(ge=2, le=5)]
Action = Literal["note", "points", "score", "withdraw", "reinstate", "close"]


class Deal(NamedTuple):
    mission: int
    attempt: int

    def __str__(self) -> str:
        return f"{self.mission}/{self.attempt}"


@dataclass(frozen=True, kw_only=True)
class _Note:
    event: Key
    at: Annotated[float, _Limits(ge=0, lt=2**32)] = field(default_factory=lambda: time.time())


@dataclass(frozen=True, kw_only=True)
class Rules(_Note):
    kind: Literal["rules"] = "rules"
    name: Name
    missions: Annotated[tuple[MissionNumber, ...], _Limits(min_length=1, max_length=MOST_MISSIONS)]
    attempts: Annotated[int, _Limits(ge=1, le=MOST_ATTEMPTS)]
    minutes: Annotated[int, _Limits(ge=1, le=MOST_MINUTES)] | None
    undo: bool
    hard: bool  # for the crews of three


@dataclass(frozen=True, kw_only=True)
class Crew(_Note):
    kind: Literal["crew"] = "crew"
    key: Key  # from the name, so that two laptops agree on it
    name: Name
    players: Players
    position: int  # in its list


@dataclass(frozen=True, kw_only=True)
class Deals(_Note):
    """For the crews of one size: by mission, each attempt's set-up as the journal encodes it."""

    kind: Literal["deals"] = "deals"
    players: Players
    setups: dict[int, tuple[bytes, ...]] = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Sighting(_Note):
    """What a crew's box said at the desk."""

    kind: Literal["sighting"] = "sighting"
    crew: Key
    box: str
    issue: int  # when this box was loaded, in ms; the latest issue is the crew's box
    next: Deal | None  # the deal that is next or under way
    under_way: bool
    seconds: int  # played before that deal
    released: bool  # the event was then taken off the box


@dataclass(frozen=True, kw_only=True)
class Ruling(_Note):
    kind: Literal["ruling"] = "ruling"
    action: Action
    crew: Key | None
    mission: MissionNumber | None
    value: Annotated[int, _Limits(ge=-MOST_POINTS, le=MOST_POINTS)]
    reason: Annotated[str, _Limits(min_length=1, max_length=LONGEST_REASON)]
    settles: tuple[tuple[Deal, str], ...] = ()  # the mission's flags at the time, by kind


Note = Rules | Crew | Deals | Sighting | Ruling
_KINDS: dict[str, type[Note]] = {kind.kind: kind for kind in (Rules, Crew, Deals, Sighting, Ruling)}
_FROM_JSON: dict[str, Callable[[Any], object]] = {
    "missions": tuple,
    "setups": lambda setups: {int(n): tuple(map(urlsafe_b64decode, setups[n])) for n in setups},
    "next": lambda deal: deal and Deal(*deal),
    "settles": lambda flags: tuple((Deal(*deal), kind) for deal, kind in flags),
}


def _to_text(note: Note) -> str:
    return json.dumps(
        vars(note),
        ensure_ascii=False,
        separators=(",", ":"),
        default=lambda data: urlsafe_b64encode(data).decode(),
    )


def _from_row(stored_hash: bytes, text: str) -> Note:
    if identity(text.encode()) != stored_hash:
        raise ValueError("not the note that was stored")
    values = json.loads(text)
    for name in _FROM_JSON.keys() & values.keys():
        values[name] = _FROM_JSON[name](values[name])
    return _KINDS[values["kind"]](**values)


def _damaged(logbook: Logbook) -> CrewtableError:
    return CrewtableError(f"An event in {logbook.path} is damaged, or from a newer crewtable.")


def _select(logbook: Logbook, columns: str, where: str = "1", *values: object) -> list[Any]:
    if not logbook.query("SELECT 1 FROM sqlite_master WHERE name = 'event_notes'"):
        return []
    return logbook.query(f"SELECT {columns} FROM event_notes WHERE {where}", values)


def last_added(logbook: Logbook) -> object:
    """Only to be compared: it differs once a note is added."""
    return _select(logbook, "rowid, hash", "rowid = (SELECT max(rowid) FROM event_notes)")


def read(logbook: Logbook, where: str = "1", *values: object) -> list[Note]:
    """Oldest first, in the same order on every laptop."""
    rows = _select(logbook, "hash, note", where, *values)
    try:
        return sorted((_from_row(*row) for row in sorted(rows)), key=lambda note: note.at)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise _damaged(logbook) from None


def read_foreign(logbook: Logbook) -> list[Note]:
    """Checks every value, since another computer wrote them."""
    from pydantic import TypeAdapter

    noted = read(logbook)
    checkers: dict[str, TypeAdapter[Note]] = {name: TypeAdapter(_KINDS[name]) for name in _KINDS}
    try:
        for note in noted:
            checkers[note.kind].validate_json(_to_text(note), strict=True)
    except ValueError:
        raise _damaged(logbook) from None
    return noted


def add(logbook: Logbook, notes: Iterable[Note]) -> int:
    """Stores all or none. Returns how many were new."""
    texts = [(note, _to_text(note)) for note in notes]
    rows = [(note.event, identity(text.encode()), note.kind, text) for note, text in texts]
    with logbook.transaction() as connection:
        connection.execute(SCHEMA)
        insert = "INSERT OR IGNORE INTO event_notes VALUES (?, ?, ?, ?)"
        return connection.executemany(insert, rows).rowcount
