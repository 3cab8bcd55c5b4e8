"""What tables have said of their crews and campaigns. It holds where attempts are missing."""

import json
import struct
import time
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from crewtable.games.checks import Malformed, number_in
from crewtable.logbook.database import Logbook
from crewtable_core import crews, journal, wire

SCHEMA = (
    """CREATE TABLE IF NOT EXISTS crews (
        id BLOB PRIMARY KEY, settings TEXT NOT NULL, seen REAL NOT NULL
    )""",
    """CREATE TABLE IF NOT EXISTS standings (
        standing BLOB PRIMARY KEY, game INTEGER NOT NULL, progress BLOB NOT NULL,
        crew BLOB NOT NULL, table_id TEXT NOT NULL, seen REAL NOT NULL, in_play_since INTEGER
    )""",
)
_KEEP_CREW = """INSERT INTO crews VALUES (?, ?, ?) ON CONFLICT (id)
    DO UPDATE SET settings = excluded.settings, seen = excluded.seen WHERE excluded.seen >= seen"""
_KEEP_STANDING = """INSERT INTO standings VALUES (?, ?, ?, ?, ?, ?, NULL) ON CONFLICT (standing)
    DO UPDATE SET progress = excluded.progress, table_id = excluded.table_id, seen = excluded.seen,
    in_play_since = CASE WHEN progress = excluded.progress THEN in_play_since END
    WHERE excluded.seen >= seen"""


class Standing(NamedTuple):
    """How a campaign stood on a table, when that was last seen."""

    standing: bytes  # as journal.STANDING packs it
    game: int
    progress: bytes
    crew: bytes
    table_id: str
    seen: float
    in_play_since: int | None = None  # the logbook's last attempt then; None if it is not in play

    @property
    def campaign(self) -> crews.Campaign:
        return crews.Campaign(self.game, self.standing, self.progress)


class KnownCrew(NamedTuple):
    id: bytes
    settings: dict[str, Any]
    seen: float

    @property
    def name(self) -> str:
        return str(self.settings.get(wire.NAME_SETTING, ""))


def standings(logbook: Logbook) -> list[Standing]:
    """The one seen last comes last."""
    if not logbook.has_table("standings"):
        return []
    return list(map(Standing._make, logbook.query("SELECT * FROM standings ORDER BY seen, rowid")))


def known_crews(logbook: Logbook) -> dict[bytes, KnownCrew]:
    rows = logbook.query("SELECT * FROM crews ORDER BY seen") if logbook.has_table("crews") else []
    return {key: KnownCrew(key, json.loads(settings), seen) for key, settings, seen in rows}


def keep(logbook: Logbook, found: Sequence[Standing], their_crews: Iterable[KnownCrew]) -> None:
    """Of two words on the same thing, the later holds."""
    if not found:
        return
    with logbook.transaction() as connection:
        for statement in SCHEMA:
            connection.execute(statement)
        rows = [(crew.id, json.dumps(crew.settings), crew.seen) for crew in their_crews]
        connection.executemany(_KEEP_CREW, rows)
        connection.executemany(_KEEP_STANDING, [each[:-1] for each in found])


def note_table(
    logbook: Logbook, table_id: str, on_table: Sequence[crews.Crew], now: float, has_played: bool
) -> None:
    """The seated crew comes first. A table that has not changed displaces no other's campaign."""
    found = [
        Standing(each.standing(), each.game, each.progress, crew.id, table_id, now)
        for crew in on_table
        for each in crew.campaigns
        if not each.is_blank()
    ]
    if not found:
        return
    ids = {each.crew for each in found}
    in_play = {each.game: each.standing() for each in reversed(on_table[0].campaigns)}.values()
    is_in_play = f"standing IN ({', '.join('?' * len(in_play))})"
    with logbook.transaction() as connection:
        keep(
            logbook, found, [KnownCrew(it.id, it.settings, now) for it in on_table if it.id in ids]
        )
        connection.execute(
            "UPDATE standings SET in_play_since = NULL"
            f" WHERE table_id = ? AND in_play_since NOT NULL AND (? OR NOT {is_in_play})",
            (table_id, has_played, *in_play),
        )
        connection.execute(
            "UPDATE standings SET in_play_since = (SELECT coalesce(max(number), 0) FROM attempts)"
            f" WHERE in_play_since IS NULL AND {is_in_play}",
            tuple(in_play),
        )


def to_json(told: Standing, crew: KnownCrew) -> dict[str, Any]:
    packed = {key: getattr(told, key).hex() for key in ("standing", "progress", "crew")}
    rest = {"game": told.game, "table": told.table_id, "seen": told.seen}
    return packed | rest | {"settings": crew.settings, "settings_seen": crew.seen}


def from_json(value: Any) -> tuple[Standing, KnownCrew]:
    try:
        standing, progress, crew = (
            bytes.fromhex(value[k]) for k in ("standing", "progress", "crew")
        )
        struct.unpack(journal.STANDING + "4s", standing + crew)
        seen, crew_seen = (min(time.time(), max(0, value[k])) for k in ("seen", "settings_seen"))
        game, table_id = number_in(value["game"], "game", 1, 63), str(value["table"]).encode()
        settings = dict(value["settings"])
        if len(crew) == 4 and len(progress + json.dumps(settings).encode()) <= journal.MAX_BYTES:
            told = Standing(standing, game, progress, crew, table_id.decode(), seen)
            return told, KnownCrew(crew, settings, crew_seen)
    except (LookupError, TypeError, ValueError, struct.error):
        pass
    raise Malformed("standings must stay as `logs export` wrote them")
