"""Attempts on their way out of a logbook and into one: records, rows, CSV, other logbooks."""

import csv
import re
from binascii import crc32
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from crewtable import games
from crewtable.errors import CrewtableError
from crewtable.games import Malformed, Record, Summary, shown
from crewtable.games.record_files import json_line, read_lines
from crewtable.logbook.database import BATCH, Logbook, Logged, to_logged
from crewtable_core import journal

if TYPE_CHECKING:
    from _typeshed import SupportsWrite

MAX_TEXT_BYTES = 1000
SQLITE_MAGIC = b"SQLite format 3\0"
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
    value = logged.get(key, 0)
    if type(value) is not int or not 0 <= value < 1 << bits:
        raise Malformed(f"{key} must be a number below {1 << bits}, not {shown(value)}")
    return value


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


def from_record(record: Record) -> Logged:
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
    attempt = to_logged(entry.encode(), table_id, after, before)
    return attempt._replace(name=name.decode()) if name and name.decode() != attempt.id else attempt


def _from_lines(path: Path) -> Iterator[Logged | str]:
    for line in read_lines(path):
        try:
            yield from_record(line.record())
        except Malformed as error:
            yield line.blame(error)


def read_logbook(path: Path, where: str = "1") -> Iterator[Logged | str]:
    with Logbook(path) as other:
        for row in other.attempts(where):
            try:
                attempt = to_logged(row.entry, row.table_id, row.after, row.before)
                yield attempt._replace(name=row.name)
            except Malformed as error:
                yield f"attempt {row.number}: {error}"
            except journal.NewerFormat:
                raise CrewtableError(f"{path} holds newer records. Upgrade crewtable.") from None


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
    found = read_logbook(path) if is_logbook(path) else _from_lines(path)
    new = sound = malformed = 0
    while batch := list(islice(found, BATCH)):
        attempts = []
        for item in batch:
            if isinstance(item, str):
                malformed += 1
                complain(item)
            else:
                attempts.append(item)
        sound += len(attempts)
        new += len(logbook.add(attempts)) if attempts else 0
    return Imported(new, sound - new, malformed)
