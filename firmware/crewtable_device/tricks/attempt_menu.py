"""The menu during an attempt. It offers only what the rules allow at that moment."""

from crewtable_core.tricks import actions, phases
from crewtable_device.pads.pad import EMPTY
from crewtable_device.panel import screen
from crewtable_device.table.menus import OfferMenu, Pages

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_core.tricks.actions import Action
    from crewtable_device.table.menus import Offer
    from crewtable_device.tricks.session import TrickSession


def open_last_trick(session: "TrickSession") -> None:
    judge, lines = session.referee(), []
    for index, card in enumerate(judge.last_trick):
        seat = (judge.last_leader + index) % judge.setup.seats
        mark = " ✓" if seat == judge.winners[-1] else ""
        lines.append(screen.pad(session.seats.name(seat), 9) + session.card_name(card) + mark)
    Pages(session.table, session.ui.say("last_trick"), lines)


class AttemptMenu(OfferMenu):
    verbs_with_a_card: "tuple[int, ...]" = (actions.PLAY, actions.RADIO, actions.AUDIT)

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
        return [(self.attempt.standing and self.session.may_undo(), "undo", self._undo)]

    def endings(self) -> "list[Offer]":
        return [self.ending("give_up", actions.GIVE_UP)]

    def is_before_play(self) -> bool:
        """No card has been played or radioed, not even one that was undone."""
        if self.referee.phase == phases.OVER or not self.referee.untouched:
            return False
        done = [action[1] for action in actions.decode(self.attempt.log)]
        return not (actions.UNDO in done and (actions.PLAY in done or actions.RADIO in done))

    # The menu

    def offers(self) -> "list[Offer]":
        pages: list[Offer] = [
            (self.referee.tricks, "last_trick", lambda: self.router.open("last_trick")),
            (True, "goal", self._open_goal),
        ]
        last: list[Offer] = [
            self.question(
                self.is_before_play() and not self.attempt.standing, "misdeal", self.session.discard
            ),
            (True, "settings", self.open_settings),
        ]
        return self.choices() + self.corrections() + pages + self.endings() + last

    def ending(self, key: str, verb: int) -> "Offer":
        commander, under_way = self.attempt.setup.commander, self.referee.phase != phases.OVER
        return self.question(under_way, key, lambda: self.session.act(commander, verb))

    def _open_goal(self) -> None:
        self.close()
        self.router.open("goal")

    def _last_action(self) -> "Action":
        last = self.attempt.last_action()
        assert last
        return last

    def _undo(self) -> None:
        session, ui = self.session, self.ui
        seat, verb, first, _ = self._last_action()
        card = session.card_name(first) if verb in self.verbs_with_a_card and first else ""
        text = ui.say(f"undo_{verb}", session.seats.name(seat), card)

        def undo() -> None:
            if session.is_dealing:  # it ended without a deal, so there is no attempt to return to
                session.discard()
            else:
                session.act(seat, actions.UNDO)
            # Unscanned, one press passed every seat's card.
            while verb == actions.PASS and self._last_action()[1:3] == (actions.PASS, 0):
                session.act(seat, actions.UNDO)
            pad = session.seats.pad(seat)
            pad.needs_clearing = pad.state != EMPTY
            ui.acknowledge(session.seats.places[seat])
            ui.notify(ui.say("undone", text))

        self.ask("undo", text, undo)
