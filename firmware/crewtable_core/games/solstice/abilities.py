"""What captains and crew do to the books. What they do on the board is left to the players."""

from crewtable_core.games.solstice import actions, cards
from crewtable_core.games.solstice import books as row
from crewtable_core.games.solstice.actions import A_FRIGATE, GALLEON, NONE
from crewtable_core.games.solstice.setup import FRIGATE_MOVE, SEATS
from crewtable_core.refusals import NOT_ALLOWED, NOT_IN_HAND

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_core.games.solstice.ledger import Ledger

LONGEST_MOVE = 7
LACE_FOR_A_PLANET = 3


def holds(ledger: "Ledger", seat: int, verb: int) -> bool:
    """Whether the seat can have this card, and the markers that it needs."""
    if verb <= cards.BASE:
        return ledger.setup.captains[seat] == verb
    own, markers = ledger.setup.nation(seat) == cards.nation(verb), ledger.books[row.MARKERS + seat]
    if verb == actions.LACE_CONQUEST:
        return own and markers >= LACE_FOR_A_PLANET
    if verb in (cards.ASTRONOMER, cards.ENGINEER, cards.COMMODORE):
        return own and markers > 0
    return own or bool(ledger.books[row.LOOT + seat] >> cards.nation(verb) & 1)


def use(ledger: "Ledger", seat: int, verb: int, first: int, second: int) -> "str | None":
    if verb == cards.ASLAN and ledger.spices(seat, 1) < 2:
        return NOT_IN_HAND
    if actions.ARGUMENTS.get(verb, "")[:1] == "s" and not ledger.is_opponent(seat, first):
        return NOT_ALLOWED
    return (_captain if verb < cards.BASE else _crew)(ledger, seat, verb, first, second)


def _captain(ledger: "Ledger", seat: int, verb: int, target: int, ship: int) -> "str | None":
    books = ledger.books
    if verb == cards.ROXELANE:
        if not ledger.spices(target, 0) + ledger.spices(target, 1):
            return NOT_ALLOWED
        books[row.ASKED] = target
    elif verb == cards.ASLAN:
        if not ledger.has_ship(target, A_FRIGATE) or ledger.add_frigate(seat):
            return NOT_ALLOWED
        ledger.pay(seat, target, 1, 2)
        ledger.sink(target, A_FRIGATE)
        ledger.count_up(row.WAITING + seat)
    elif verb == cards.BALTASAR:
        if not ledger.has_ship(target, ship):
            return NOT_ALLOWED
        ledger.count_up(row.SLOWED + SEATS * ship + target)
    elif verb == cards.ANTAO:
        if not any(books[row.PLACED + mate] for mate in ledger.setup.side(seat)):
            return NOT_IN_HAND
        if (target == NONE) != (ship == NONE) or (target != NONE and ledger.sink(target, ship)):
            return NOT_ALLOWED
    elif verb == cards.ESTEVAO:
        ledger.count_up(row.OWED + target)
    elif verb == cards.VASCO and not ledger.has_ship(seat, GALLEON):
        return NOT_IN_HAND
    elif verb == cards.LIJSBET:
        return ledger.pay(seat, NONE, 0, 3)
    return None


def _crew(ledger: "Ledger", seat: int, verb: int, first: int, second: int) -> "str | None":
    books = ledger.books
    if verb == cards.JANISSARY:
        books[row.LOOT + seat] |= 1 << ledger.setup.nation(first)
    elif verb in (cards.ASTRONOMER, cards.ENGINEER):
        side = ledger.setup.side(seat)
        if verb == cards.ASTRONOMER and not any(ledger.has_ship(mate, GALLEON) for mate in side):
            return NOT_IN_HAND
        books[row.MARKERS + seat] -= 1
        ledger.count_up(row.PLACED + seat)
    elif verb == cards.SABOTEUR:
        slots = row.BONUSES if second == actions.A_BONUS else row.MARKERS
        return NOT_ALLOWED if ledger.count_down(slots + first) else None
    elif verb == cards.WATCH_OFFICER:
        return _boost(ledger, seat, first)
    elif verb == cards.COMMODORE:
        if first == A_FRIGATE and ledger.add_frigate(seat):
            return NOT_ALLOWED
        books[row.MARKERS + seat] -= 1
    elif verb == actions.LACE_CONQUEST:
        if ledger.move_planet(first, seat, second):
            return NOT_ALLOWED
        books[row.MARKERS + seat] -= LACE_FOR_A_PLANET
    return None


def _boost(ledger: "Ledger", seat: int, ship: int) -> "str | None":
    books, move, offset = ledger.books, ledger.rules[FRIGATE_MOVE], SEATS * ship + seat
    if not ledger.has_ship(seat, ship):
        return NOT_IN_HAND
    if ship == GALLEON or ship > books[row.FRIGATES + seat] - books[row.WAITING + seat]:
        return NOT_ALLOWED
    if move and move + books[row.BOOSTED + offset] - books[row.SLOWED + offset] >= LONGEST_MOVE:
        return NOT_ALLOWED
    ledger.count_up(row.BOOSTED + offset)
    return None
