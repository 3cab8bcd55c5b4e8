"""Tells an attempt step by step. More actions add steps, and change none that were told."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from crewtable.games import Step
from crewtable.games.checks import Action
from crewtable.games.tricks.records import Vocabulary
from crewtable_core.tricks import actions, cards
from crewtable_core.tricks.attempt import TrickAttempt
from crewtable_core.tricks.deal import Deal
from crewtable_core.tricks.phases import OVER, PLAYING

SET_UP = "Set-up"
RESULT = "Result"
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


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


class Narrator:
    """A game replaces the words that are its own. Seats count from 1, as on the table."""

    phrases: Mapping[str, tuple[str, ...]] = PHRASES

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary

    def card(self, code: int) -> str:
        return cards.name(code)

    def seat(self, deal: Any, index: int) -> str:
        return f"seat {index + 1}"

    def outcome(self, referee: Any) -> str:
        return sentence(f"{referee.result.replace('_', ' ')} after {referee.tricks} tricks")

    def trick(self, referee: Any) -> str:
        return f"{self.seat(referee.setup, referee.winners[-1])} wins the trick"

    def set_up(self, deal: Any) -> Iterator[str]:
        for seat, hand in enumerate(deal.hands):
            dealt = " ".join(map(cards.name, hand if seat == deal.jarvis else sorted(hand)))
            yield sentence(f"{self.seat(deal, seat)} is dealt {dealt}")
        yield sentence(f"{self.seat(deal, deal.commander)} is commander")

    def turned_up(self, referee: Any) -> list[str]:
        """A sentence for each thing that has come into view so far, such as a task."""
        return []

    def action(self, deal: Deal, action: Action) -> str:
        seat, name, *given = self._vocabulary.write_action(action, deal)
        kinds = self._vocabulary.verbs[name][1]
        arguments = [
            self.card(code) if kind == "card" else self.seat(deal, code) if kind == "seat" else word
            for kind, word, code in zip(kinds, given, action[2:], strict=False)
            if word is not None
        ]
        phrase = self.phrases[name][len(kinds) - len(arguments)]
        return f"{self.seat(deal, seat)} {phrase.format(*arguments)}"

    def _events(self, attempt: TrickAttempt, action: Action) -> Iterator[str]:
        deal, tricks = attempt.setup, attempt.referee.tricks
        undone = attempt.last_action() if action[1] == actions.UNDO else None
        refusal = attempt.act(*action)
        if undone:
            yield f"Taken back: {self.action(deal, undone)}."
        else:
            refused = f" (refused: {refusal.replace('_', ' ')})" if refusal else ""
            yield sentence(self.action(deal, action) + refused)
        if attempt.referee.tricks > tricks:
            yield sentence(self.trick(attempt.referee))

    def tell(self, attempt: TrickAttempt, steps: Iterable[Action]) -> Iterator[Step]:
        """`attempt` has had no action yet."""
        yield from (Step(SET_UP, text) for text in self.set_up(attempt.setup))
        chapter, told, told_outcome = SET_UP, 0, None
        for action in (*steps, None):
            referee = attempt.referee
            for text in self.turned_up(referee)[told:]:
                yield Step(chapter, text)
                told += 1
            outcome = self.outcome(referee) if referee.phase == OVER else None
            if outcome and outcome != told_outcome:
                chapter = RESULT
                yield Step(chapter, outcome)
            told_outcome = outcome
            if not action:
                return
            starts_play = referee.phase == PLAYING and action[1] in (actions.PLAY, actions.RADIO)
            if not outcome:
                in_play = starts_play or not referee.untouched
                chapter = f"Trick {referee.tricks + 1}" if in_play else SET_UP
            yield from (Step(chapter, text) for text in self._events(attempt, action))
