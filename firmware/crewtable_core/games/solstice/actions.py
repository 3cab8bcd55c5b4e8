"""An action is four small ints: seat, verb and two arguments, 0 where unused.

Using a captain or a crew member is the verb with that card's number.
"""

from crewtable_core.games.solstice import cards

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    Action = tuple[int, int, int, int]

LACE_CONQUEST = 21  # three Commodores
END = 22
CONQUER = 23
# Those from here on need not wait for the seat's turn.
SPICES = 24
BUILD = 25
SINK = 26
GAIN_BONUS = 27
SPEND_BONUS = 28
DESTROY = 29
LOSE = 30
GIVE = 31
COLLECT = 32
DRAW = 33
PLAY_ON = 34
TAKE_TURN = 35
WIN = 36
UNDO = 37

NONE = 4  # in place of a seat, a spice or a lost ship
GALLEON = 0  # as a ship; frigates count from 1
MOST_FRIGATES = 7
A_BONUS = 0  # for the Saboteur; 1 is a Solstice marker
A_FRIGATE = 1  # as a kind of ship, or a ware; the other wares are crew and a fortress
NO_CHANGE = 128  # added to an amount, so that it fits a byte

# Each verb's arguments, as letters that stand for the values they can have
ARGUMENTS = {
    cards.GOKHAN: "s",
    cards.ROXELANE: "s",
    cards.ASLAN: "s",
    cards.BALTASAR: "sn",
    cards.ANTAO: "ol",
    cards.ESTEVAO: "s",
    cards.JANISSARY: "s",
    cards.SABOTEUR: "sb",
    cards.WATCH_OFFICER: "n",
    cards.COMMODORE: "w",
    LACE_CONQUEST: "oh",
    CONQUER: "oh",
    SPICES: "aa",
    BUILD: "k",
    SINK: "k",
    DESTROY: "s",
    LOSE: "h",
    GIVE: "p",
    COLLECT: "q",
}
VALUES = {
    "s": b"\0\1\2\3",  # a seat
    "o": b"\4\0\1\2\3",  # a seat, or nobody
    "h": b"\4\0\1\2\3",  # whose home a planet is, if anybody's
    "n": b"\0\1\2\3\4\5\6\7",  # one ship
    "k": b"\1\0",  # a kind of ship
    "l": b"\4\1\0",  # a kind of ship, or none
    "b": b"\0\1",  # what lies on a bonus slot
    "w": b"\0\1\2",  # a ware
    "p": b"\0\1",  # a spice
    "q": b"\0\1\4",  # a spice, or none
    "a": b"\x81\x7f",  # an amount; a record may give any
}


def encode(seat: int, verb: int, first: int, second: int) -> bytes:
    return bytes((verb << 2 | seat, first, second))[: 1 + len(ARGUMENTS.get(verb, ""))]


def decode(log: "bytes | bytearray") -> "Iterator[Action]":
    start = 0
    while start < len(log):
        verb = log[start] >> 2
        count = len(ARGUMENTS.get(verb, ""))
        yield log[start] & 3, verb, count and log[start + 1], log[start + 2] if count > 1 else 0
        start += 1 + count
