"""An action is four small ints: seat, verb and up to two arguments, 0 where unused."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    Action = tuple[int, int, int, int]

PLAY = 0  # card
TAKE = 1  # task
PASS = 2  # card, if hands are scanned
DISTRESS = 3  # direction
CHOOSE = 4  # seat
ANNOUNCE = 5  # card
AUDIT = 6  # card; none closes the audit
UNDO = 7
GIVE_UP = 8
ABANDON = 9
RADIO = 16  # card, position; verbs from here on have two arguments
GIVE = 17  # task, seat
HANDOVER = 18  # task, seat
SWAP = 19  # task, task
MOVE = 20  # task, task
ROLES = 21  # seat, seat

LEFT = 0
RIGHT = 1

NO_POSITION = 0
HIGHEST = 1
ONLY = 2
LOWEST = 3


def append(log: bytearray, seat: int, verb: int, first: int, second: int) -> None:
    log.append(verb << 3 | seat)
    log.append(first)
    if verb >= RADIO:
        log.append(second)


def decode(log: "bytes | bytearray") -> "Iterator[Action]":
    start = 0
    while start < len(log):
        verb = log[start] >> 3
        yield log[start] & 7, verb, log[start + 1], log[start + 2] if verb >= RADIO else 0
        start += 3 if verb >= RADIO else 2
