"""A trick game's sentences. crewtable.games.tricks.telling puts them in order."""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from typing import Any, Self

from crewtable.games.checks import Action
from crewtable.games.seats import called
from crewtable.games.tricks.records import Vocabulary
from crewtable_core.tricks import cards
from crewtable_core.tricks.deal import JARVIS_ROW, Deal
from crewtable_core.tricks.phases import OVER
from crewtable_core.tricks.referee import TrickReferee

# Each verb with all of its arguments, and without the last where that may be left out
PHRASES = {
    "play": ("plays {}",),
    "pass": ("passes {}", "passes a card"),
    "audit": ("shows {} in the audit", "closes the audit"),
    "undo": ("asks for an undo",),
    "give_up": ("gives up the attempt",),
    "declare": ("enters that the players finished by hand, and {}",),
    "radio": ("radios {} as {}", "radios {}"),
}
BY_HAND = "Finished by hand, and not refereed."
SCANNED = "The hands were scanned: the table knew every card, and refused any that broke a rule."
UNSCANNED = (
    "The hands were unscanned: the table saw a card only when it was played or shown. It trusted"
    " the players to follow suit and to radio truly, unless a later card proved a fault."
)
VERIFIED = "Verified means that whether the players won depends on no card that they kept unseen."
NOT_VERIFIED = "Not verified means that a discard or a radio call was never proven right: "
NO_AUDIT = "the players did not show all their remaining cards in an audit."
LOST_TO_DRAW = "after the blind draw, nobody can tell who held which card before it."
NOT_REFEREED = "Not refereed means that the players finished on their own, and entered the result."


def sentence(text: str) -> str:
    """Not for a text that starts with a player's name, which keeps its letter case."""
    return f"{text[0].upper()}{text[1:]}."


def checks(referee: TrickReferee) -> list[str]:
    """What the result rests on."""
    claims = referee.claims
    hands = UNSCANNED if claims else SCANNED
    if referee.phase != OVER:
        return [hands]
    if not referee.is_refereed:
        return [hands, NOT_REFEREED]
    if referee.is_verified():
        return [hands, VERIFIED]
    return [hands, NOT_VERIFIED + (LOST_TO_DRAW if claims and claims.lost_to_draw else NO_AUDIT)]


def _spelled(hand: Sequence[int]) -> str:
    return " ".join(map(cards.name, hand))


class Narrator:
    """A game replaces the words that are its own."""

    phrases: Mapping[str, tuple[str, ...]] = PHRASES
    names: Sequence[str] = ()

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary

    def naming(self, names: Sequence[str]) -> Self:
        """A narrator who knows the players' names, by seat."""
        narrator = copy(self)
        narrator.names = names
        return narrator

    def card(self, code: int) -> str:
        return cards.name(code)

    def seat(self, deal: Any, index: int, *, opening: bool = False) -> str:
        return called(index, () if index == deal.jarvis else self.names, opening=opening)

    def outcome(self, referee: Any) -> str:
        return sentence(f"{referee.result.replace('_', ' ')} after {referee.tricks} tricks")

    def trick(self, referee: Any) -> Iterator[str]:
        """Sentences on the one just finished."""
        yield f"{self.seat(referee.setup, referee.winners[-1], opening=True)} wins the trick."

    def set_up(self, deal: Any) -> Iterator[str]:
        for seat, hand in enumerate(deal.hands):
            dealt = _spelled(sorted(hand))
            if seat == deal.jarvis:
                top, beneath = _spelled(hand[:JARVIS_ROW]), _spelled(hand[JARVIS_ROW:])
                dealt = f"{top} face up, and {beneath} face down beneath them"
            yield f"{self.seat(deal, seat, opening=True)} is dealt {dealt}."
        yield f"{self.seat(deal, deal.commander, opening=True)} is commander."

    def turned_up(self, referee: Any) -> list[str]:
        """A sentence for each thing that has come into view so far, such as a task."""
        return []

    def uncovered(self, deal: Deal, card: int) -> str:
        return f"{self.seat(deal, deal.jarvis, opening=True)} turns up {self.card(card)}."

    def exchange(self, referee: TrickReferee) -> Iterator[str]:
        """Where the passed cards went, as far as they are known."""
        deal = referee.setup
        for seat in range(deal.seats):
            giver = (seat - referee.pass_step) % deal.seats
            if card := referee.passed[giver]:
                taker = self.seat(deal, seat, opening=True)
                yield f"{taker} gets {self.card(card)} from {self.seat(deal, giver)}."

    def deed(self, deal: Deal, action: Action) -> str:
        """Without its subject, such as "plays P4"."""
        _, name, *given = self._vocabulary.write_action(action, deal)
        kinds = self._vocabulary.verbs[name][1]
        arguments = [
            self.card(code) if kind == "card" else self.seat(deal, code) if kind == "seat" else word
            for kind, word, code in zip(kinds, given, action[2:], strict=False)
            if word is not None
        ]
        return self.phrases[name][len(kinds) - len(arguments)].format(*arguments)

    def action(self, deal: Deal, action: Action, *, opening: bool = False) -> str:
        return f"{self.seat(deal, action[0], opening=opening)} {self.deed(deal, action)}"
