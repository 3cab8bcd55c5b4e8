"""What an event's records add up to: standings, the deal-by-deal comparison, and what is secret."""

from typing import NamedTuple

from crewtable.tournament.event import Event
from crewtable.tournament.notes import Crew, Deal
from crewtable.tournament.results import Result
from crewtable.tournament.scorecard import Flag, Scorecard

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

    def __init__(self, event: Event, earlier: "Board | None" = None) -> None:
        """An earlier board of the same event leaves only the crews with news to work out."""
        self.event = event
        kept = earlier.cards if earlier else {}
        self.cards: dict[str, Scorecard] = {
            key: kept[key].renewed(event, crew) if key in kept else Scorecard(event, crew)
            for key, crew in event.crews.items()
        }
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
