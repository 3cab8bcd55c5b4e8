"""A game is a set-up and a list of actions. Checkpoints keep an undo quick in a long one."""

from crewtable_core import fields
from crewtable_core.refusals import NOT_NOW
from crewtable_core.solstice import actions
from crewtable_core.solstice.actions import ACTION_BYTES
from crewtable_core.solstice.books import BOOKS_BYTES
from crewtable_core.solstice.referee import Referee
from crewtable_core.solstice.setup import Setup

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_core.solstice.actions import Action

# Only undos follow these, so a part has at most twice as many, and fits a journal record.
ACTIONS_A_PART = 1000
_STRETCH_BYTES = BOOKS_BYTES + 32 * ACTION_BYTES


class Match:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.referee = Referee(setup)
        self.log = bytearray()  # every action, refused and undone ones too
        # Each is a checkpoint of the books, then the accepted actions since, less the undone.
        self._stretches = [bytearray(self.referee.books)]

    def act(self, seat: int, verb: int, first: int = 0, second: int = 0) -> "str | None":
        action = actions.encode(seat, verb, first, second)
        self.log.extend(action)
        if verb == actions.UNDO:
            return self._undo()
        if len(self._stretches[-1]) == _STRETCH_BYTES:
            self._stretches.append(bytearray(self.referee.books))
        refusal = self.referee.act(seat, verb, first, second)
        if not refusal:
            self._stretches[-1].extend(action)
        return refusal

    def last_action(self) -> "Action | None":
        for stretch in reversed(self._stretches[-2:]):
            if len(stretch) > BOOKS_BYTES:
                return next(actions.decode(stretch[-ACTION_BYTES:]))
        return None

    def retract(self) -> None:
        """Strikes the accepted action that ends the log, to make way for a corrected one."""
        self.log[-ACTION_BYTES:] = b""
        self._undo()

    def _undo(self) -> "str | None":
        if not self.last_action():
            return NOT_NOW
        if len(self._stretches[-1]) == BOOKS_BYTES:
            self._stretches.pop()
        stretch = self._stretches[-1]
        stretch[-ACTION_BYTES:] = b""
        self.referee.books = stretch[:BOOKS_BYTES]
        for action in actions.decode(stretch[BOOKS_BYTES:]):
            self.referee.act(*action)
        return None

    def is_full(self) -> bool:
        return len(self.log) >= ACTIONS_A_PART * ACTION_BYTES

    def sequel(self) -> "Match":
        """The game's next part, which starts from the books as they stand."""
        setup = decode(encode(self.setup, b""))[0]
        setup.position = bytes(self.referee.books)
        return Match(setup)


def encode(setup: Setup, log: "bytes | bytearray") -> bytes:
    mode = bytes((setup.start, setup.teams))
    return fields.pack((setup.captains, setup.markers, mode, setup.rules, setup.position, log))


def decode(body: bytes) -> "tuple[Setup, bytes]":
    """The set-up and the log of an encoded game."""
    captains, markers, mode, rules, position, log = fields.unpack(body)
    setup = Setup(captains, markers, mode[0], bool(mode[1]), rules)
    setup.position = position
    return setup, log
