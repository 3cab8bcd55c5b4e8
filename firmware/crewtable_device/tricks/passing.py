"""Each seat passes a card to its neighbour, or draws one blind."""

from crewtable_core.tricks import actions
from crewtable_core.tricks.referee import NOT_PASSED
from crewtable_device.panel import screen
from crewtable_device.tricks.attempt_scene import AttemptScene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_device.pads.pad import Pad


class Passing(AttemptScene):
    def awaited(self) -> "list[int]":
        return [seat for seat, card in enumerate(self.referee.passed) if card == NOT_PASSED]

    def on_playing_card(self, pad: "Pad", seat: int, card: int) -> bool:
        if self.referee.setup.hands:
            self.session.act(seat, actions.PASS, card, 0, pad.place)
        else:
            super().on_playing_card(pad, seat, card)
        return False

    def on_right_key(self) -> None:
        if not self.referee.setup.hands:
            for seat in self.awaited():
                self.session.act(seat, actions.PASS)

    def draw(self) -> None:
        judge, say = self.referee, self.ui.say
        if judge.tricks:
            title, text = "draw", say("draw_card")
        else:
            way = say("left" if judge.pass_step > 0 else "right")
            title, text = "passing", say("pass_card", way)
        scanned = judge.setup.hands
        lines = screen.wrap(text + " " + say("pass_tap" if scanned else "pass_ok"))
        if scanned:
            waiting = say("waiting_for", " ".join(map(self.seats.label, self.awaited())))
            lines = screen.fill(lines, 5) + [self.pad_trouble() or waiting]
        self.ui.page(self.title(title), lines, "keys_goal" if scanned else "keys_goal_ok")
