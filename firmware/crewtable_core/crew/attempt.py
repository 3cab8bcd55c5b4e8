"""An attempt is a set-up and a list of actions. Undo, resuming and judging all replay that list."""

from crewtable_core import fields
from crewtable_core.crew import actions
from crewtable_core.crew.mission import Mission
from crewtable_core.crew.referee import Referee
from crewtable_core.crew.setup import Setup
from crewtable_core.refusals import NOT_NOW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_core.crew.actions import Action


class Attempt:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.referee = Referee(setup)
        self.log = bytearray()  # every action, refused and undone ones too
        self.standing = bytearray()  # the actions that were accepted and not undone

    def act(self, seat: int, verb: int, first: int = 0, second: int = 0) -> "str | None":
        actions.append(self.log, seat, verb, first, second)
        if verb == actions.UNDO:
            return self._undo()
        refusal = self.referee.act(seat, verb, first, second)
        if not refusal:
            actions.append(self.standing, seat, verb, first, second)
        return refusal

    def replay(self, log: "bytes | bytearray") -> None:
        for action in actions.decode(log):
            self.act(*action)

    def last_action(self) -> "Action | None":
        last = None
        for last in actions.decode(self.standing):  # noqa: B007
            pass
        return last

    def _undo(self) -> "str | None":
        last = self.last_action()
        if not last:
            return NOT_NOW
        self.standing = self.standing[: -3 if last[1] >= actions.RADIO else -2]
        self.referee = Referee(self.setup)
        for action in actions.decode(self.standing):
            self.referee.act(*action)
        return None

    def encode(self) -> bytes:
        return encode(self.setup, self.setup.tasks, self.log, self.setup.hands)


def encode(setup: Setup, tasks: bytearray, log: bytearray, hands: "list[bytes]") -> bytes:
    crew = bytes((setup.seats, setup.jarvis, setup.hard, setup.commander))
    return fields.pack([setup.mission.encoded, crew, bytes(tasks), bytes(log)] + hands)


def decode(body: bytes) -> "tuple[Setup, bytes]":
    """The set-up and the log of an encoded attempt."""
    mission, crew, tasks, log, *hands = fields.unpack(body)
    setup = Setup(Mission(mission), crew[0], crew[1], bool(crew[2]))
    setup.commander, setup.tasks, setup.hands = crew[3], bytearray(tasks), hands
    return setup, log
