"""What an event's records add up to: standings, the deal-by-deal comparison, and what is secret."""

from typing import NamedTuple

from crewtable.logbook.database import Logbook, Logged
from crewtable.tournament.event import Event, find_event, read_label
from crewtable.tournament.notes import Crew, Deal
from crewtable.tournament.results import Result
from crewtable.tournament.scorecard import Flag, Scorecard
from crewtable_core.journal import EVENT_LABEL

TIE_BREAKS = "Ties go to more missions won, then fewer distress signals, then less playing time."


class Standing(NamedTuple):
    rank: int | None  # shared if every tie-break is equal; None for a withdrawn crew
    card: Scorecard


class Outcome(NamedTuple):
    """One crew on one deal. It tells nothing of the cards or the play until the deal is open."""

    crew: Crew
    result: str
    distress: bool
    seconds: int
    undos: int
    tricks: int | None
    number: int | None  # of the attempt in the logbook


class Comparison(NamedTuple):
    players: int
    deal: Deal
    is_open: bool
    outcomes: list[Outcome]  # the wins first, and the quicker first

    @property
    def wins(self) -> int:
        return sum(outcome.result == "won" for outcome in self.outcomes)


def _merit(card: Scorecard) -> tuple[int, ...]:
    return card.withdrawn, card.total, -card.won, card.distress, card.seconds


class Board:
    """Crews of one size make a division, with its own deals and standings."""

    def __init__(self, event: Event) -> None:
        self.event = event
        self.cards = {key: Scorecard(event, crew) for key, crew in event.crews.items()}
        self.divisions = sorted({crew.players for crew in event.crews.values()})
        end = len(event.order)
        self._slowest = {
            players: min(end if card.is_done else card.reached for card in self._division(players))
            for players in self.divisions
        }

    def _division(self, players: int) -> list[Scorecard]:
        return [card for card in self.cards.values() if card.crew.players == players]

    def standings(self, players: int) -> list[Standing]:
        cards = sorted(self._division(players), key=_merit)
        ranks: dict[tuple[int, ...], int] = {}
        return [
            Standing(None if card.withdrawn else ranks.setdefault(_merit(card), place), card)
            for place, card in enumerate(cards, 1)
        ]

    @property
    def flags(self) -> list[Flag]:
        return [flag for card in self.cards.values() for flag in card.flags]

    @property
    def is_final(self) -> bool:
        """Whether play is over, and every missing result has been ruled on."""
        cards = [card for card in self.cards.values() if not card.withdrawn]
        if not (self.event.closed_at or all(card.is_done for card in cards)):
            return False
        return all(flag.settled for card in cards for flag in card.flags if flag.kind == "missing")

    def is_open(self, players: int, deal: Deal) -> bool:
        """Whether no crew can still get this deal, so that its cards and play may be shown."""
        if players not in self._slowest or deal not in self.event.positions:
            return False
        return bool(self.event.closed_at) or self.event.positions[deal] < self._slowest[players]

    def comparison(self, players: int, mission: int | None = None) -> list[Comparison]:
        """Every deal that some crew of this size has played, or those of one mission."""
        compared, cards = [], self._division(players)
        for deal in self.event.order:
            if mission not in (None, deal.mission):
                continue
            is_open = self.is_open(players, deal)
            outcomes = [
                _outcome(card.crew, card.results[deal], is_open)
                for card in cards
                if deal in card.results
            ]
            if outcomes:
                outcomes.sort(key=lambda outcome: (outcome.result != "won", outcome.seconds))
                compared.append(Comparison(players, deal, is_open, outcomes))
        return compared


def _outcome(crew: Crew, result: Result, is_open: bool) -> Outcome:
    logged = result.logged
    play = (logged.tricks, logged.number) if is_open else (None, None)
    return Outcome(crew, result.result, bool(logged.distress), logged.seconds, result.undos, *play)


class Embargo:
    """Which of a logbook's attempts may be shown. It reads each event once, so keep it briefly."""

    def __init__(self, logbook: Logbook) -> None:
        self._logbook = logbook
        self._boards: dict[str, Board | None] = {}

    def may_show(self, logged: Logged) -> bool:
        """Its hands, tasks, play and summary text. Never if its event is unknown here."""
        if not logged.label.startswith(EVENT_LABEL.encode()):
            return True
        label = read_label(logged.label)
        if not (label and label.deal):
            return False
        if label.event not in self._boards:
            event = find_event(self._logbook, label.event)
            self._boards[label.event] = Board(event) if event else None
        board = self._boards[label.event]
        return bool(board and board.is_open(logged.players, label.deal))
