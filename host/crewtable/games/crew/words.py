"""Cards, seats and outcomes in plain words. Seats count from 1, as on the table."""

from collections.abc import Iterable, Sequence

from crewtable.games.seats import called
from crewtable_core.games.crew.referee import Referee
from crewtable_core.games.crew.setup import Setup
from crewtable_core.tricks import cards

SUITS = ("pink", "blue", "green", "yellow", "rocket")
RESULTS = {"given_up": "given up", "fault": "ended by a fault", "open": "still open"}
CAUSES = {
    "wrong_taker": "{seat} took {card}, the task of {other_seat}",
    "out_of_order": "{seat} took {card} before {other_card}",
    "out_of_tricks": "the cards ran out with a goal unmet",
    "too_many_tricks": "{seat} took a trick too many",
    "wrong_trick": "{seat} should not have taken that trick",
    "unbalanced": "{seat} got too many tricks ahead",
    "omega_too_early": "the omega task fell before the final trick",
    "forbidden_winner": "{seat} won a trick with {card}",
    "wrong_collector": "{seat} took a card that another had to collect",
    "too_few_left": "too few of the cards that had to win were left",
    "had_to_win": "a card that had to win its trick fell to {card}",
    "won_too_early": "{card} won before a lower one had",
    "revoke": "{seat} showed {card}, but had not followed that suit in trick {value}",
    "false_claim": "{seat} made a false radio claim about {card} before trick {value}",
}


def card(code: int) -> str:
    return f"{SUITS[cards.suit(code)]} {cards.rank(code)}"


def seat(deal: Setup, index: int, names: Sequence[str] = (), *, opening: bool = False) -> str:
    return "JARVIS" if index == deal.jarvis else called(index, names, opening=opening)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def listed(items: Iterable[object]) -> str:
    *most, last = map(str, items)
    return f"{', '.join(most)} and {last}" if most else last


def outcome(referee: Referee, names: Sequence[str] = ()) -> str:
    result = RESULTS.get(referee.result, referee.result)
    text = f"Mission {referee.mission.number} {result} after {counted(referee.tricks, 'trick')}"
    if referee.why:
        cause, blamed, code, value = referee.why
        text += ": " + CAUSES[cause].format(
            seat=seat(referee.setup, blamed, names),
            card=card(code),
            other_seat=seat(referee.setup, value, names),
            other_card=card(value),
            value=value,
        )
    return text + "."
