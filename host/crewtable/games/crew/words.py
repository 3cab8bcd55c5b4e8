"""Cards, seats and outcomes in plain words. Seats count from 1, as on the table."""

from collections.abc import Sequence

from crewtable.games.phrasing import Later, plural
from crewtable.games.seats import called
from crewtable.language import say
from crewtable_core.games.crew.referee import Referee
from crewtable_core.games.crew.setup import Setup
from crewtable_core.tricks import cards

SUITS = ("pink", "blue", "green", "yellow", "rocket")


def suit(code: int) -> Later:
    """Of a card."""
    return Later(f"crew.suit_{cards.suit(code)}")


def card_wording(code: int) -> Later:
    return Later("crew.card", (suit(code), cards.rank(code)))


def card(code: int) -> str:
    return str(card_wording(code))


def token(written: str) -> str:
    return written.replace("omega", say("crew.omega"))


def seat(deal: Setup, index: int, names: Sequence[str] = (), *, opening: bool = False) -> str:
    return "JARVIS" if index == deal.jarvis else called(index, names, opening=opening)


def counted(count: int, noun: str) -> str:
    """For commands, since it is always English."""
    return f"{count} {noun}{'' if count == 1 else 's'}"


def outcome(referee: Referee, names: Sequence[str] = ()) -> str:
    tricks = plural("crew.after_tricks", referee.tricks)
    text = say(f"crew.{referee.result}", referee.mission.number, tricks)
    if referee.why:
        cause, blamed, code, value = referee.why
        text += ": " + say(
            f"crew.why_{cause}",
            seat=seat(referee.setup, blamed, names),
            card=card(code),
            other_seat=seat(referee.setup, value, names),
            other_card=card(value),
            value=value,
        )
    return text + "."
