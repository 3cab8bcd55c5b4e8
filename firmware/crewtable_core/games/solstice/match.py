"""A game is a set-up and a list of actions. Judging replays that list.

A game lasts too long to replay for an undo or after a power cut, so the books before the latest
actions are kept.
"""

from crewtable_core import fields
from crewtable_core.games.solstice import actions
from crewtable_core.games.solstice.books import BOOKS_BYTES
from crewtable_core.games.solstice.referee import Referee
from crewtable_core.games.solstice.setup import Setup
from crewtable_core.refusals import NOT_NOW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_core.games.solstice.actions import Action

PART_BYTES = 2000  # of log; this bounds the heap and a save
MOST_UNDOS = 10
_BOOKMARK_BYTES = BOOKS_BYTES + 2  # the books, and how long the log was
_STEP_BYTES = _BOOKMARK_BYTES + 4  # a bookmark, and the action that followed
_RING_BYTES = (MOST_UNDOS + 1) * _STEP_BYTES  # a refused action or an undo writes to the spare step


class Match:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.referee = Referee(setup)
        # Every action, refused and undone ones too. Growing it bit by bit would fragment
        # MicroPython's heap, where a bytearray keeps its room when it is emptied.
        self.log = bytearray(PART_BYTES + 2 * MOST_UNDOS)
        self.log[:] = b""
        self._ring = bytearray(_RING_BYTES)
        self._next_step = self._undoable = 0

    def act(self, seat: int, verb: int, first: int = 0, second: int = 0) -> "str | None":
        start, end = self._next_step, self._next_step + _STEP_BYTES
        self._ring[start:end] = self._bookmark() + bytes((seat, verb, first, second))
        self.log.extend(actions.encode(seat, verb, first, second))
        if verb == actions.UNDO:
            return self._undo()
        refusal = self.referee.act(seat, verb, first, second)
        if not refusal:
            self._next_step = end % _RING_BYTES
            self._undoable = min(self._undoable + 1, MOST_UNDOS)
        return refusal

    def _bookmark(self) -> bytearray:
        return self.referee.books + len(self.log).to_bytes(2, "little")

    def shortcut(self) -> bytes:
        """The bookmark from which a replay brings back all that can still be undone."""
        start = (self._next_step - self._undoable * _STEP_BYTES) % _RING_BYTES
        oldest = self._ring[start : start + _BOOKMARK_BYTES]
        return bytes(oldest if self._undoable else self._bookmark())

    def replay(self, log: bytes, shortcut: "bytes | None") -> None:
        if shortcut:
            self.referee.books[:] = shortcut[:BOOKS_BYTES]
            self.log.extend(log[: int.from_bytes(shortcut[BOOKS_BYTES:], "little")])
        for action in actions.decode(log[len(self.log) :]):
            self.act(*action)

    def last_action(self) -> "Action | None":
        """The one that an undo would take back."""
        end = self._next_step or _RING_BYTES
        seat, verb, first, second = self._ring[end - 4 : end]
        return (seat, verb, first, second) if self._undoable else None

    def retract(self) -> None:
        """Strikes the accepted action that ends the log, to make way for a corrected one."""
        last = self.last_action()
        assert last
        self.log[-len(actions.encode(*last)) :] = b""
        self._undo()

    def _undo(self) -> "str | None":
        if not self._undoable:
            return NOT_NOW
        self._undoable -= 1
        start = self._next_step = (self._next_step - _STEP_BYTES) % _RING_BYTES
        self.referee.books[:] = self._ring[start : start + BOOKS_BYTES]
        return None

    def is_full(self) -> bool:
        return len(self.log) >= PART_BYTES

    def start_next_part(self) -> None:
        """The game goes on from the books as they stand, with an empty log."""
        self.setup.position = bytes(self.referee.books)
        self.log[:] = b""
        self._undoable = 0


def encode(setup: Setup, log: "bytes | bytearray") -> bytes:
    mode = bytes((setup.start, setup.teams))
    return fields.pack((setup.captains, setup.markers, mode, setup.rules, setup.position, log))


def decode(body: bytes) -> "tuple[Setup, bytes]":
    """The set-up and the log of an encoded game."""
    captains, markers, mode, rules, position, log = fields.unpack(body)
    setup = Setup(captains, markers, mode[0], bool(mode[1]), rules)
    setup.position = position
    return setup, log
