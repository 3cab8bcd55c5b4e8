"""What a logbook notes about an event. Notes are only ever added, so merging is a set union."""

import time
from collections.abc import Iterable
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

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

Key = Annotated[str, Field(pattern="^[0-9a-f]{8}$")]
Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)]
MissionNumber = Annotated[int, Field(ge=1, le=255)]
Players = Annotated[int, Field(ge=2, le=5)]
Action = Literal["note", "points", "score", "withdraw", "reinstate", "close"]


class Deal(NamedTuple):
    mission: int
    attempt: int

    def __str__(self) -> str:
        return f"{self.mission}/{self.attempt}"


class _Note(BaseModel):
    model_config = ConfigDict(frozen=True, ser_json_bytes="base64", val_json_bytes="base64")

    event: Key
    at: float = Field(default_factory=lambda: time.time(), ge=0, lt=2**32)


class Rules(_Note):
    kind: Literal["rules"] = "rules"
    name: Name
    missions: tuple[MissionNumber, ...] = Field(min_length=1, max_length=MOST_MISSIONS)
    attempts: int = Field(ge=1, le=MOST_ATTEMPTS)
    minutes: int | None = Field(ge=1, le=MOST_MINUTES)
    undo: bool
    hard: bool  # for the crews of three


class Crew(_Note):
    kind: Literal["crew"] = "crew"
    key: Key  # from the name, so that two laptops agree on it
    name: Name
    players: Players
    position: int  # in its list


class Deals(_Note):
    """For the crews of one size: by mission, each attempt's set-up as the journal encodes it."""

    kind: Literal["deals"] = "deals"
    players: Players
    setups: dict[int, tuple[bytes, ...]] = Field(repr=False)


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


class Ruling(_Note):
    kind: Literal["ruling"] = "ruling"
    action: Action
    crew: Key | None
    mission: MissionNumber | None
    value: int = Field(ge=-MOST_POINTS, le=MOST_POINTS)
    reason: str = Field(min_length=1, max_length=LONGEST_REASON)
    settles: tuple[tuple[Deal, str], ...] = ()  # the mission's flags at the time, by kind


Note = Rules | Crew | Deals | Sighting | Ruling
_NOTES: TypeAdapter[Note] = TypeAdapter(Annotated[Note, Field(discriminator="kind")])


def read(logbook: Logbook, where: str = "1", *values: object) -> list[Note]:
    """Oldest first, in the same order on every laptop."""
    if not logbook.query("SELECT 1 FROM sqlite_master WHERE name = 'event_notes'"):
        return []
    rows = logbook.query(f"SELECT note FROM event_notes WHERE {where} ORDER BY hash", values)
    try:
        return sorted((_NOTES.validate_json(note) for (note,) in rows), key=lambda note: note.at)
    except ValidationError:
        raise CrewtableError(
            f"An event in {logbook.path} is damaged, or from a newer crewtable."
        ) from None


def add(logbook: Logbook, notes: Iterable[Note]) -> int:
    """Stores all or none. Returns how many were new."""
    texts = [(note, note.model_dump_json()) for note in notes]
    rows = [(note.event, identity(text.encode()), note.kind, text) for note, text in texts]
    with logbook.transaction() as connection:
        connection.execute(SCHEMA)
        insert = "INSERT OR IGNORE INTO event_notes VALUES (?, ?, ?, ?)"
        return connection.executemany(insert, rows).rowcount
