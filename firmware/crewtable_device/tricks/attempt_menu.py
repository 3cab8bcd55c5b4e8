"""The menu during an attempt. It offers only what the rules allow at that moment."""

from crewtable_core.tricks import actions, phases
from crewtable_device.panel import screen
from crewtable_device.table.menus import OfferMenu, Pages, open_pages
from crewtable_device.tricks.undoing import describe, undo

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_device.table.menus import Offer
    from crewtable_device.tricks.session import TrickSession


def open_rules(session: "TrickSession") -> None:
    open_pages(session.table, "game_name", "rules")


def open_last_trick(session: "TrickSession") -> None:
    judge, lines = session.referee(), []
    for index, card in enumerate(judge.last_trick):
        seat = (judge.last_leader + index) % judge.setup.seats
        mark = " ✓" if seat == judge.winners[-1] else ""
        lines.append(screen.pad(session.seats.name(seat)[:10], 11) + session.card_name(card) + mark)
    Pages(session.table, session.ui.say("last_trick"), lines)


class AttemptMenu(OfferMenu):
    def __init__(self, session: "TrickSession") -> None:
        super().__init__(session.table)
        assert session.attempt
        self.session = session
        self.attempt = session.attempt
        self.referee = session.attempt.referee

    # What a game may replace

    def choices(self) -> "list[Offer]":
        """The game's own moves, which come first."""
        return []

    def corrections(self) -> "list[Offer]":
        session, judge = self.session, self.referee
        may_undo = self.attempt.standing and session.may_undo()
        return [
            (may_undo and (judge.trick or judge.tricks), "replay", self._replay),
            (may_undo, "undo", self._undo),
        ]

    def endings(self) -> "list[Offer]":
        return [self.ending("give_up", actions.GIVE_UP)]

    # The menu

    def offers(self) -> "list[Offer]":
        pages: list[Offer] = [
            (self.referee.tricks, "last_trick", lambda: self.router.open("last_trick")),
            (True, "goal", self._open_goal),
        ]
        session = self.session
        last: list[Offer] = [
            self.question(session.may_start_over(), "misdeal", session.discard),
            self.question(session.may_start_over(), "crew", self._reseat),
            (session.may_declare(), "by_hand", lambda: self.router.go("by_hand")),
            (True, "settings", self.open_settings),
        ]
        return self.choices() + self.corrections() + pages + self.endings() + last

    def ending(self, key: str, verb: int) -> "Offer":
        commander, under_way = self.attempt.setup.commander, self.referee.phase != phases.OVER
        return self.question(under_way, key, lambda: self.session.act(commander, verb))

    def _open_goal(self) -> None:
        self.close()
        self.router.open("goal")

    def _reseat(self) -> None:
        self.session.discard()
        self.router.go("seating")

    def _undo(self) -> None:
        done = list(actions.decode(self.attempt.standing))
        count = 1
        # Unscanned, one press passed every seat's card.
        while count < len(done) and done[-1][1:3] == done[-count - 1][1:3] == (actions.PASS, 0):
            count += 1
        self.ask("undo", describe(self.session, done[-1]), lambda: undo(self.session, count))

    def _replay(self) -> None:
        """Back to before the latest lead."""
        done = [verb for _, verb, _, _ in actions.decode(self.attempt.standing)]
        plays = [index for index, verb in enumerate(done) if verb == actions.PLAY]
        earlier = (len(plays) - 1) // self.referee.setup.seats
        count = len(done) - plays[earlier * self.referee.setup.seats]
        text = self.ui.say("replay_costs", earlier + 1)
        self.ask("replay", text, lambda: undo(self.session, count))
