"""Carries events between laptops. The file that travels is a logbook with nothing else in it."""

from pathlib import Path
from typing import NamedTuple

from crewtable.errors import CrewtableError
from crewtable.logbook.database import Logbook
from crewtable.logbook.imports import is_logbook, read_batches
from crewtable.logbook.reports import AT_EVENT
from crewtable.tournament import notes
from crewtable.tournament.event import Event


class Merged(NamedTuple):
    attempts: int  # new ones
    notes: int


def share(event: Event, path: Path) -> None:
    """Adds to the file if it is a logbook already."""
    if path.exists() and not is_logbook(path):
        raise CrewtableError(f"{path} exists, and is no logbook. Name another file.")
    if not path.parent.is_dir():
        raise CrewtableError(f"There is no folder {path.parent}. Is the drive plugged in?")
    with Logbook(path) as copy:
        notes.add(copy, notes.read(event.logbook, "event = ?", event.id))
        copy.add(event.attempts())


def merge(logbook: Logbook, path: Path) -> Merged:
    """Takes the events and their attempts, and leaves the other computer's own games."""
    if not is_logbook(path):
        raise CrewtableError(f"{path} is no logbook. `crewtable tournament share` writes one.")
    with Logbook(path) as other:
        noted = notes.read_foreign(other)
    batches = list(read_batches(logbook, path, AT_EVENT))
    if not (noted or batches):
        raise CrewtableError(f"{path} holds nothing of a tournament.")
    if faults := [fault for batch in batches for fault in batch.faults]:
        raise CrewtableError(f"{path} is damaged: {faults[0]}.")
    attempts = [attempt for batch in batches for attempt in batch.attempts]
    return Merged(len(logbook.add(attempts)), notes.add(logbook, noted))
