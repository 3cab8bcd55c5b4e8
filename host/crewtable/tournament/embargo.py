"""Which of a logbook's attempts may be shown to everyone."""

from functools import cache
from typing import NamedTuple

from crewtable.logbook.database import Logged
from crewtable.tournament.board import Board
from crewtable.tournament.event import read_label
from crewtable.tournament.kept_boards import KeptBoards
from crewtable.tournament.notes import Crew, Deal
from crewtable_core.journal import EVENT_LABEL


class Origin(NamedTuple):
    """Where in an event an attempt was played."""

    board: Board
    crew: Crew
    deal: Deal

    def __str__(self) -> str:
        return f"{self.board.event.name}: {self.crew.name}, deal {self.deal}"


class Embargo:
    """It looks at each event once, so keep it briefly."""

    def __init__(self, boards: KeptBoards) -> None:
        self._board = cache(boards.current)

    def origin(self, logged: Logged) -> Origin | None:
        """None for a game at home, and if the event or the crew is unknown here."""
        label = read_label(logged.label)
        if label and label.deal and (board := self._board(label.event)):
            crew = board.event.crews.get(label.crew)
            return Origin(board, crew, label.deal) if crew else None
        return None

    def may_show(self, logged: Logged) -> bool:
        """Its hands, tasks, play and summary text. Never if its origin is unknown."""
        if not logged.label.startswith(EVENT_LABEL.encode()):
            return True
        origin = self.origin(logged)
        return bool(origin and origin.board.is_open(logged.players, origin.deal))
