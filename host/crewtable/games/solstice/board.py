"""Solstice's board: the books that the table keeps for each seat."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from crewtable.games.replays import SET_UP, Chapter, Replay
from crewtable.games.seats import called
from crewtable.games.solstice import words
from crewtable.games.solstice.story import tell
from crewtable.language import say
from crewtable_core.games.solstice import actions, cards, match
from crewtable_core.games.solstice import books as row
from crewtable_core.games.solstice.referee import Referee
from crewtable_core.games.solstice.setup import SEATS


class Seat(NamedTuple):
    name: str
    about: list[str]
    has_turn: bool
    has_won: bool
    is_out: bool
    planets: int
    counts: dict[str, int]


class Position(NamedTuple):
    progress: str
    result: str
    outcome: str
    seats: list[Seat]


def _seat(referee: Referee, seat: int, names: Sequence[str]) -> Seat:
    books, setup, result = referee.books, referee.setup, referee.result()
    nation = setup.nation(seat)
    about = [words.nation(nation)]
    counts = {
        words.on_screen("p_0"): row.PEPPER,
        words.on_screen("p_1"): row.VANILLA,
        words.on_screen("ship_0"): row.GALLEONS,
        say("boards.frigates"): row.FRIGATES,
        say("boards.bonuses"): row.BONUSES,
    }
    if nation != cards.BASE_NATION:
        about.insert(0, words.NAMES[setup.captains[seat]])
        counts[words.marker(nation)] = row.MARKERS
    return Seat(
        name=called(seat, names, opening=True),
        about=about,
        has_turn=result == "open" and seat == books[row.ON_TURN],
        has_won=result == "won" and seat in setup.side(books[row.WINNER]),
        is_out=bool(books[row.ELIMINATED + seat]),
        planets=books[row.PLANETS + seat],
        counts={name: books[start + seat] for name, start in counts.items()},
    )


def _position(names: Sequence[str], referee: Referee, chapter: Chapter) -> Position:
    result, number = referee.result(), referee.books[row.ROUND]
    # The action that ends a round is told in that round, while the books are in the next.
    has_ended = chapter != SET_UP and chapter.order < number
    progress = (
        say("boards.end_of_round", chapter.order) if has_ended else say("solstice.round", number)
    )
    outcome = "" if result == "open" else words.outcome(referee, names)
    return Position(progress, result, outcome, [_seat(referee, s, names) for s in range(SEATS)])


def replay(body: bytes, names: Sequence[str] = ()) -> Replay:
    setup, log = match.decode(body)
    return tell(setup, actions.decode(log), names, partial(_position, names))
