"""Boards for a server, whose spectators all ask every few seconds."""

import threading
from pathlib import Path
from typing import NamedTuple

from crewtable.logbook.database import Logbook, Logged
from crewtable.tournament import notes
from crewtable.tournament.board import Board
from crewtable.tournament.event import find_event


class _Kept(NamedTuple):
    board: Board
    last: Logged | None  # in the logbook at that time
    last_note: object


class KeptBoards:
    """Threads may share it."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._kept: dict[str, _Kept] = {}  # by event
        self._lock = threading.Lock()

    def current(self, event_id: str) -> Board | None:
        with self._lock, Logbook(self.path) as logbook:
            last, last_note = logbook.last(), notes.last_added(logbook)
            kept = self._kept.get(event_id)
            if kept and (kept.last, kept.last_note) == (last, last_note):
                return kept.board
            if not (event := find_event(logbook, event_id)):
                return None
            board = Board(event, kept.board if kept and logbook.grew_from(kept.last) else None)
            self._kept[event_id] = _Kept(board, last, last_note)
            return board
