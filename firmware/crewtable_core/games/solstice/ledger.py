"""The books of a game, and the changes to them that turns, captains and crew have in common."""

from crewtable_core.games.solstice import books as row
from crewtable_core.games.solstice import cards
from crewtable_core.games.solstice import setup as rule
from crewtable_core.games.solstice.actions import GALLEON, MOST_FRIGATES, NONE
from crewtable_core.games.solstice.setup import SEATS
from crewtable_core.refusals import NOT_ALLOWED, NOT_IN_HAND

PLANETS_TO_WIN = 4


class Ledger:
    def __init__(self, setup: rule.Setup) -> None:
        self.setup = setup
        self.rules = setup.rules
        self.books = row.opening(setup)

    def result(self) -> str:
        books = self.books
        return "drawn" if books[row.DRAWN] else "open" if books[row.WINNER] == NONE else "won"

    def survivors(self) -> "list[int]":
        return [seat for seat in range(SEATS) if not self.books[row.ELIMINATED + seat]]

    def is_opponent(self, seat: int, other: int) -> bool:
        return not self.books[row.ELIMINATED + other] and other not in self.setup.side(seat)

    def score(self, seat: int) -> int:
        """The planets that count towards a win."""
        spared = not self.rules[rule.HOME_COUNTS] and self.books[row.HOMES + seat] == seat
        return self.books[row.PLANETS + seat] - spared

    def ships(self, seat: int) -> int:
        return self.books[row.GALLEONS + seat] + self.books[row.FRIGATES + seat]

    def has_ship(self, seat: int, ship: int) -> bool:
        if ship == GALLEON:
            return self.books[row.GALLEONS + seat] > 0
        return ship <= self.books[row.FRIGATES + seat]

    def spices(self, seat: int, spice: int) -> int:
        return self.books[row.PEPPER + SEATS * spice + seat]

    def room(self, seat: int, spice: int) -> int:
        cap = self.rules[rule.PEPPER_CAP + spice] or row.MOST_COUNTED
        return max(0, cap - self.spices(seat, spice))

    def homes_held(self, seat: int) -> "list[int]":
        return [home for home in range(SEATS) if self.books[row.HOMES + home] == seat]

    def has_other_planet(self, seat: int) -> bool:
        """One that is nobody's home. There is always a free one."""
        return seat == NONE or self.books[row.PLANETS + seat] > len(self.homes_held(seat))

    def count_up(self, index: int) -> None:
        self.books[index] = min(self.books[index] + 1, row.MOST_COUNTED)

    def count_down(self, index: int) -> "str | None":
        if not self.books[index]:
            return NOT_IN_HAND
        self.books[index] -= 1
        return None

    def clear_moves(self, first_row: int, seat: int, first_ship: int = GALLEON) -> None:
        if not any(self.books[row.SLOWED : row.ON_TURN]):
            return  # as at nearly every turn; it shortens a replay
        for ship in range(first_ship, MOST_FRIGATES + 1):
            self.books[first_row + SEATS * ship + seat] = 0

    def pay(self, giver: int, taker: int, spice: int, count: int) -> "str | None":
        """What the taker has no room for goes to the bank."""
        if self.spices(giver, spice) < count:
            return NOT_IN_HAND
        self.books[row.PEPPER + SEATS * spice + giver] -= count
        if taker != NONE:
            self.books[row.PEPPER + SEATS * spice + taker] += min(count, self.room(taker, spice))
        return None

    def add_frigate(self, seat: int) -> "str | None":
        if self.books[row.FRIGATES + seat] >= MOST_FRIGATES:
            return NOT_ALLOWED
        self.books[row.FRIGATES + seat] += 1
        return None

    def sink(self, seat: int, kind: int) -> "str | None":
        books = self.books
        if not self.has_ship(seat, kind):
            return NOT_IN_HAND
        if kind == GALLEON:
            books[row.GALLEONS + seat] = books[row.SLOWED + seat] = 0
            return None
        last = books[row.FRIGATES + seat]
        books[row.FRIGATES + seat] = last - 1
        books[row.WAITING + seat] = min(books[row.WAITING + seat], last - 1)
        self.clear_moves(row.SLOWED, seat, last)
        self.clear_moves(row.BOOSTED, seat, last)
        return None

    def move_planet(self, loser: int, taker: int, home: int) -> "str | None":
        """Either seat may be NONE. Without a `home`, a home planet goes only if no other can."""
        books = self.books
        if loser == taker or (loser != NONE and not books[row.PLANETS + loser]):
            return NOT_ALLOWED
        if home != NONE and (self.rules[rule.HOME_COUNTS] or books[row.HOMES + home] != loser):
            return NOT_ALLOWED
        if home == NONE and not self.has_other_planet(loser):
            home = self.homes_held(loser)[0]
        if home != NONE:
            books[row.HOMES + home] = taker
        if loser != NONE:
            books[row.PLANETS + loser] -= 1
        if taker != NONE:
            self.count_up(row.PLANETS + taker)
        if not self.setup.teams:  # how teams win or drop out is not known
            if loser != NONE and not books[row.PLANETS + loser]:
                self._eliminate(loser)
            if taker != NONE and self.score(taker) >= PLANETS_TO_WIN:
                books[row.WINNER] = taker
        return None

    def _eliminate(self, seat: int) -> None:
        books = self.books
        for index in range(seat, row.ON_TURN, SEATS):
            if index - seat not in (row.PLACED, row.HOMES):
                books[index] = 0
        books[row.ELIMINATED + seat] = 1
        if self.setup.captains[seat] == cards.ESTEVAO:
            books[row.OWED : row.OWED + SEATS] = bytes(SEATS)
            books[row.DUE] = 0
        survivors = self.survivors()
        if len(survivors) == 1 and self.rules[rule.LAST_WINS]:
            books[row.WINNER] = survivors[0]
        elif seat == books[row.ON_TURN]:
            self.pass_turn(NONE)

    def pass_turn(self, to_seat: int) -> None:
        """Clockwise with NONE. Lasting effects end here."""
        books, setup, short = self.books, self.setup, self.rules[rule.SHORT_ROUND]
        seat = books[row.ON_TURN]
        books[row.WAITING + seat] = 0
        if short:
            self.clear_moves(row.SLOWED, seat)
            self.clear_moves(row.BOOSTED, seat)
        for _ in range(SEATS):
            seat = (seat + 1) % SEATS if to_seat == NONE else to_seat
            if seat == setup.start:
                self.count_up(row.ROUND)
            if not short:
                self.clear_moves(row.BOOSTED, seat)
                if setup.captains[seat] == cards.BALTASAR:
                    books[row.SLOWED : row.BOOSTED] = bytes(row.BOOSTED - row.SLOWED)
            if not books[row.ELIMINATED + seat]:
                break
        books[row.ON_TURN] = seat
        books[row.WAITING + seat] = 0  # if it was bought out of turn
        books[row.DUE], books[row.OWED + seat] = books[row.OWED + seat], 0
