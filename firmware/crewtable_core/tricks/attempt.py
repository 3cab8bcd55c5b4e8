"""An attempt is a deal and a list of actions. Undo, resuming and judging all replay that list."""

from crewtable_core import fields
from crewtable_core.refusals import NOT_NOW
from crewtable_core.tricks import actions
from crewtable_core.tricks.deal import Deal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from crewtable_core.tricks.actions import Action
    from crewtable_core.tricks.referee import TrickReferee


class TrickAttempt:
    """A game names its referee. If it sets up more than a Deal, it replaces the encoding too."""

    referee_class: "Any"

    def __init__(self, setup: Deal) -> None:
        self.setup = setup
        self.referee: TrickReferee = self.referee_class(setup)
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
        self.standing = self.standing[: -actions.size(last[1])]
        self.referee = self.referee_class(self.setup)
        for action in actions.decode(self.standing):
            self.referee.act(*action)
        return None

    def encode(self) -> bytes:
        return self.pack(self.setup, self.log, self.setup.hands)

    def public_view(self) -> bytes:
        """Encoded as if it were unscanned, with only the actions that stand."""
        log = bytearray()
        for seat, verb, first, second in actions.decode(self.standing):
            if verb != actions.AUDIT:
                actions.append(log, seat, verb, 0 if verb == actions.PASS else first, second)
        return self.pack(self.setup, log, [])

    @staticmethod
    def pack(setup: "Any", log: "bytes | bytearray", hands: "list[bytes]") -> bytes:
        seats = bytes((setup.seats, setup.jarvis, setup.commander))
        return fields.pack([seats, bytes(log)] + hands)

    @staticmethod
    def unpack(body: bytes) -> "tuple[Deal, bytes]":
        """The set-up and the log of an encoded attempt."""
        (seats, jarvis, commander), log, *hands = fields.unpack(body)
        deal = Deal(seats, jarvis)
        deal.commander, deal.hands = commander, hands
        return deal, log
