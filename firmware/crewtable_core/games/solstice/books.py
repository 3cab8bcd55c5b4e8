"""The whole state of a game is one bytearray, so that an undo only has to copy it back."""

from crewtable_core.games.solstice.actions import MOST_FRIGATES, NONE
from crewtable_core.games.solstice.setup import SEATS, START_FRIGATES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_core.games.solstice.setup import Setup

# Rows, with a byte for each seat
PLANETS = 0
PEPPER = 4
VANILLA = 8
BONUSES = 12
MARKERS = 16  # on the seat's bonus slots
PLACED = 20  # its markers on the board
GALLEONS = 24
FRIGATES = 28
WAITING = 32  # defectors that cannot be used yet
ELIMINATED = 36
HOMES = 40  # who holds this seat's home planet
LOOT = 44  # a bit for each nation that the seat's Janissaries have robbed
OWED = 48  # spices that Estevão collects in the seat's next turn
AGREED = 52  # to a draw
SLOWED = 56  # a row for each ship, from the galleon on
BOOSTED = SLOWED + SEATS * (MOST_FRIGATES + 1)
# Single bytes
ON_TURN = BOOSTED + SEATS * (MOST_FRIGATES + 1)
ROUND = ON_TURN + 1
DUE = ON_TURN + 2  # spices that Estevão collects in this turn
ASKED = ON_TURN + 3  # who has to give Roxelane a spice
WINNER = ON_TURN + 4
DRAWN = ON_TURN + 5
BOOKS_BYTES = ON_TURN + 6

MOST_COUNTED = 99  # as much as the screen has room for


def opening(setup: "Setup") -> bytearray:
    if setup.position:
        return bytearray(setup.position)
    books = bytearray(BOOKS_BYTES)
    for seat in range(SEATS):
        books[PLANETS + seat] = books[GALLEONS + seat] = 1
        books[HOMES + seat] = seat
        books[MARKERS + seat] = setup.markers[seat]
        books[FRIGATES + seat] = setup.rules[START_FRIGATES]
        if not setup.teams:  # what teams start with is not known
            order = (seat - setup.start) % SEATS
            books[PEPPER + seat] = (1, 1, 2, 2)[order]
            books[VANILLA + seat] = (1, 2, 2, 2)[order]
    books[ON_TURN], books[ROUND] = setup.start, 1
    books[ASKED] = books[WINNER] = NONE
    return books
