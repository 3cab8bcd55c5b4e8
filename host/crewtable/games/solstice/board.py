"""Solstice's board: the books that the table keeps for each seat."""

from typing import NamedTuple

from crewtable.games.solstice import words
from crewtable_core.games.solstice import actions, cards, match
from crewtable_core.games.solstice import books as row
from crewtable_core.games.solstice.referee import Referee
from crewtable_core.games.solstice.setup import SEATS

COUNTS = {
    "Pepper": row.PEPPER,
    "Vanilla": row.VANILLA,
    "Galleon": row.GALLEONS,
    "Frigates": row.FRIGATES,
    "Bonuses": row.BONUSES,
}


class Seat(NamedTuple):
    name: str
    about: list[str]
    has_turn: bool
    has_won: bool
    is_out: bool
    planets: int
    counts: dict[str, int]


class Position(NamedTuple):
    round: int
    result: str
    outcome: str
    seats: list[Seat]


def _seat(referee: Referee, seat: int) -> Seat:
    books, setup, result = referee.books, referee.setup, referee.result()
    nation = setup.nation(seat)
    about, counts = [words.NATIONS[nation]], dict(COUNTS)
    if nation != cards.BASE_NATION:
        about.insert(0, words.NAMES[setup.captains[seat]])
        counts[words.MARKERS[nation]] = row.MARKERS
    return Seat(
        name=f"Seat {seat + 1}",
        about=about,
        has_turn=result == "open" and seat == books[row.ON_TURN],
        has_won=result == "won" and seat in setup.side(books[row.WINNER]),
        is_out=bool(books[row.ELIMINATED + seat]),
        planets=books[row.PLANETS + seat],
        counts={name: books[start + seat] for name, start in counts.items()},
    )


def position(body: bytes) -> Position:
    setup, log = match.decode(body)
    played = match.Match(setup)
    for action in actions.decode(log):
        played.act(*action)
    referee, result = played.referee, played.referee.result()
    outcome = "" if result == "open" else words.outcome(referee)
    seats = [_seat(referee, seat) for seat in range(SEATS)]
    return Position(referee.books[row.ROUND], result, outcome, seats)
