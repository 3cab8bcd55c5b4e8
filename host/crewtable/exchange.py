"""A logbook's attempts as records and as rows, for export."""

from datetime import UTC, datetime
from typing import Any

from crewtable import games
from crewtable.games import Record
from crewtable.logbook import Logged
from crewtable_core import journal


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
