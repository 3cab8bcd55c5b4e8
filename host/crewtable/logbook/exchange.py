"""Attempts on their way out of a logbook and into one: records, rows, CSV, other logbooks."""

import csv
import re
from binascii import crc32
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from crewtable import games
from crewtable.errors import CrewtableError
from crewtable.games import Malformed, Record, Summary, shown
from crewtable.games.checks import number_in
from crewtable.games.record_files import SQLITE_MAGIC, json_line, read_lines
from crewtable.logbook.database import BATCH, Logbook, Logged, identity, to_logged
from crewtable_core import journal

if TYPE_CHECKING:
    from _typeshed import SupportsWrite

MAX_TEXT_BYTES = 1000
DATES = ("started", "after", "before")
COLUMNS = (
    *("number", "id", "game", *Summary._fields),
    *("table", "campaign", "serial", *DATES, "seconds", "restarts", "label"),
)
# What a spreadsheet would run as a formula, or turn into a number or a date
NOT_TEXT = re.compile(r"\s*[=+\-@]|[\t\r\n]|[\d\s.,:/e%+-]+$", re.IGNORECASE)


class Imported(NamedTuple):
    new: int
    known: int
    malformed: int


class _Found(NamedTuple):
    """An attempt in a file. Judging it takes the most time, so that waits until it proves new."""

    place: str
    entry: bytes
    table_id: str
    after: int | None
    before: int | None
    name: str | None


@lru_cache(64)  # all attempts of a sync have the same dates
def iso(seconds: int | None) -> str | None:
    return datetime.fromtimestamp(seconds, UTC).isoformat() if seconds else None


def to_record(attempt: Logged) -> Record:
    """With all that it takes to rebuild the journal entry, and so the attempt's identity."""
    entry = journal.decode_entry(attempt.entry)
    record: Record = {"id": attempt.id}
    if games.NAMES.get(attempt.game) != games.DEFAULT:
        record["game"] = games.NAMES.get(attempt.game)
    record |= games.adapter(attempt.game).to_record(entry.body)
    record["logged"] = _provenance(attempt) | {"nonce": entry.nonce}
    record["logged"] |= {"result": attempt.result, "verified": bool(attempt.verified)}
    return record


def _provenance(attempt: Logged) -> dict[str, Any]:
    return {
        "table": attempt.table_id,
        "campaign": attempt.campaign,
        "serial": attempt.serial,
        "started": iso(attempt.started),
        "after": iso(attempt.after),
        "before": iso(attempt.before),
        "seconds": attempt.seconds,
        "restarts": attempt.restarts,
        "label": attempt.label.decode(errors="surrogateescape"),
    }


def to_row(attempt: Logged) -> dict[str, Any]:
    return {
        "number": attempt.number,
        "id": attempt.id,
        "game": games.NAMES.get(attempt.game),
        **attempt.summary._asdict(),
        "verified": bool(attempt.verified),
        "distress": bool(attempt.distress),
        **_provenance(attempt),
    }


def write_jsonl(attempts: Iterable[Logged], file: "SupportsWrite[str]") -> None:
    for attempt in attempts:
        file.write(json_line(to_record(attempt)))


def as_cell(value: object) -> object:
    """Text that a spreadsheet leaves as text."""
    if not isinstance(value, str):
        return value
    text = value.encode(errors="backslashreplace").decode()
    return f"'{text}" if NOT_TEXT.match(text) else text


def write_csv(attempts: Iterable[Logged], file: "SupportsWrite[str]") -> None:
    writer = csv.writer(file)
    writer.writerow(COLUMNS)
    for attempt in attempts:
        row = to_row(attempt)
        writer.writerow([row[name] if name in DATES else as_cell(row[name]) for name in COLUMNS])


WRITERS = {"jsonl": write_jsonl, "csv": write_csv}


def _number(logged: Record, key: str, bits: int) -> int:
    return number_in(logged.get(key, 0), key, 0, (1 << bits) - 1)


def _date(logged: Record, key: str) -> int | None:
    value = logged.get(key)
    if value is None:
        return None
    try:
        date = datetime.fromisoformat(value)
        if date.tzinfo and 0 < date.timestamp() < 1 << 32:
            return int(date.timestamp())
    except (TypeError, ValueError):
        pass
    raise Malformed(f"{key} must be a time such as 2026-03-01T19:30:00+00:00, not {shown(value)}")


def _encoded(value: object, key: str, errors: str = "strict") -> bytes:
    try:
        if isinstance(value, str) and len(data := value.encode(errors=errors)) <= MAX_TEXT_BYTES:
            return data
    except UnicodeEncodeError:
        pass
    raise Malformed(f"{key} must be text of up to {MAX_TEXT_BYTES} bytes, not {shown(value)}")


def _from_record(record: Record, place: str) -> _Found:
    """The inverse of to_record. Without `logged`, the id keeps equal games apart."""
    game = games.number_of(record)
    body = games.adapter(game).to_body(record)
    name = b"" if record.get("id") is None else _encoded(str(record["id"]), "id")
    logged = record.get("logged") or {"nonce": crc32(name)}
    if not isinstance(logged, dict):
        raise Malformed(f"logged must stand in {{ }}, not be {shown(logged)}")
    started, after, before = (_date(logged, key) for key in DATES)
    campaign, serial = _number(logged, "campaign", 16), _number(logged, "serial", 32)
    entry = journal.Entry(game, campaign, serial, _number(logged, "nonce", 32), started or 0)
    entry.seconds, entry.restarts = _number(logged, "seconds", 16), _number(logged, "restarts", 8)
    entry.label, entry.body = _encoded(logged.get("label", ""), "label", "surrogateescape"), body
    table_id = _encoded(logged.get("table", ""), "table").decode()
    return _Found(place, entry.encode(), table_id, after, before, name.decode() or None)


def _in_records(path: Path) -> Iterator[_Found | str]:
    for line in read_lines(path):
        try:
            yield _from_record(line.record(), f"line {line.number}")
        except Malformed as error:
            yield line.blame(error)


def _in_logbook(path: Path, where: str = "1") -> Iterator[_Found]:
    with Logbook(path) as other:
        for row in other.attempts(where):
            place = f"attempt {row.number}"
            yield _Found(place, row.entry, row.table_id, row.after, row.before, row.name)


def _judged(found: _Found, path: Path) -> Logged | str:
    try:
        attempt = to_logged(found.entry, found.table_id, found.after, found.before)
    except Malformed as error:
        return f"{found.place}: {error}"
    except journal.NewerFormat:
        raise CrewtableError(f"{path} holds newer records. Upgrade crewtable.") from None
    return attempt if found.name in (None, attempt.id) else attempt._replace(name=found.name)


def read_logbook(path: Path, where: str) -> Iterator[Logged | str]:
    """Each attempt judged anew, or what is wrong with it."""
    return (_judged(found, path) for found in _in_logbook(path, where))


def is_logbook(path: Path) -> bool:
    if not path.is_file():  # a pipe cannot be read twice
        return False
    try:
        with path.open("rb") as file:
            return file.read(len(SQLITE_MAGIC)) == SQLITE_MAGIC
    except OSError:
        return False


def import_file(logbook: Logbook, path: Path, complain: Callable[[str], None]) -> Imported:
    """Merges records or another logbook. What is malformed goes to `complain`; the rest is kept."""
    if path.suffix.lower() == ".csv":
        raise CrewtableError(
            f"{path}: CSV is a summary and cannot be imported. Import the logbook itself, or its"
            " export as JSON Lines."
        )
    remaining = _in_logbook(path) if is_logbook(path) else _in_records(path)
    total = new = malformed = 0
    while batch := list(islice(remaining, BATCH)):
        known = logbook.known([identity(it.entry) for it in batch if isinstance(it, _Found)])
        attempts = []
        for found in batch:
            if isinstance(found, _Found) and identity(found.entry) in known:
                continue
            attempt = _judged(found, path) if isinstance(found, _Found) else found
            if isinstance(attempt, str):
                malformed += 1
                complain(attempt)
            else:
                attempts.append(attempt)
        total += len(batch)
        new += len(logbook.add(attempts)) if attempts else 0
    return Imported(new, total - new - malformed, malformed)
