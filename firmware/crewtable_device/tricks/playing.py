"""Tricks and the radio."""

from crewtable_core.tricks import actions, cards
from crewtable_core.tricks.deal import NOBODY
from crewtable_device.panel import lights, piezo, screen
from crewtable_device.tricks.attempt_scene import AttemptScene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_device.pads.pad import Pad
    from crewtable_device.tricks.session import TrickSession

_RADIO_TIMEOUT_MS = 20_000
_POSITIONS = "?▲●▼"


class Playing(AttemptScene):
    def __init__(self, session: "TrickSession") -> None:
        super().__init__(session)
        self._calling: dict[int, int] = {}  # seats about to radio, with the position picked
        judge = self.referee
        self._picks_position = not (judge.setup.hands or judge.dead_zone)

    # What a game may replace

    def holdings(self, seat: int) -> "list[str]":
        """What stands in a seat's row."""
        return [self.ui.say("tricks_taken", self.referee.winners.count(seat))]

    def mark(self, seat: int) -> str:
        return "★" if seat == self.referee.setup.commander else " "

    def hint(self) -> str:
        return ""

    def radio_hint(self) -> str:
        return self.ui.say("hint_radio")

    # The scene

    def on_playing_card(self, pad: "Pad", seat: int, card: int) -> bool:
        if seat not in self._calling:
            return self.session.act(seat, actions.PLAY, card, 0, pad.place)
        position = self._calling[seat]
        if self.referee.setup.hands and not self.referee.dead_zone:
            # A card from the middle of its colour is false at any position.
            position = self.referee.hands.position(seat, card) or actions.ONLY
        accepted = self.session.act(seat, actions.RADIO, card, position, pad.place)
        if accepted or self.referee.trick:
            self._hang_up(seat)
        return False

    def _hang_up(self, seat: int) -> None:
        del self._calling[seat]
        self.pressed = min(self._calling) if self._calling else NOBODY

    def on_button(self, seat: int, long: bool) -> None:
        refusal = self.referee.radio_refusal(seat)
        if seat in self._calling and (long or refusal or not self._picks_position):
            if long or refusal:
                self._hang_up(seat)
        elif refusal:
            self.ui.refuse(self.seats.places[seat], "radio_" + refusal)
        elif not long:
            self._calling[seat] = self._calling.get(seat, 0) % 3 + 1 if self._picks_position else 0
            self.pressed = seat
            self.ui.set_alarm(_RADIO_TIMEOUT_MS)
            self.ui.piezo.play(piezo.CLICK)

    def on_alarm(self) -> None:
        for seat in list(self._calling):
            self._hang_up(seat)
            self.ui.refuse(self.seats.places[seat], "radio_timeout")

    def on_right_key(self) -> None:
        if self.referee.tricks:
            self.router.open("last_trick")

    def light(self) -> None:
        super().light()
        for seat, position in self._calling.items():
            for role in (lights.TOP, lights.MIDDLE, lights.BOTTOM):
                if not position or position - actions.HIGHEST == role:
                    self.ui.lights.set(self.seats.places[seat], role, lights.WHITE)
        if self._calling:
            self.table.pads.favour(self.seats.pad_place(self.pressed))

    def _seat_rows(self, seat: int) -> "list[str]":
        judge = self.referee
        card, position = judge.radios[seat]
        radio = ""
        if card and not judge.hands.is_played(card):
            radio = " " + _POSITIONS[position] + cards.name(card)
        width = screen.COLUMNS - 3 - len(radio)
        first, *more = screen.wrap(" ".join(self.holdings(seat)), width)
        lead = ("▶" if seat == judge.turn else " ") + self.seats.label(seat) + self.mark(seat)
        return [lead + screen.pad(first, width) + radio] + ["   " + row for row in more]

    def _prompts(self, room: int) -> "list[str]":
        """The most pressing first, since a crew of five leaves room for one."""
        judge, say = self.referee, self.ui.say
        if self._calling:
            tap = say(f"radio_tap_{self._calling[self.pressed]}", self.seats.label(self.pressed))
            return [tap, say("radio_cancels")]
        prompts = [self.pad_trouble(), self.hint()]
        hints_radio = not judge.trick and not max(judge.radios)[0]
        if room > 1 or not hints_radio:  # ▶ and the turn light say this too
            turn = self.seats.name(judge.turn)
            prompts.append(say("to_play" if judge.trick else "to_lead", turn))
        if judge.turn == self.seats.jarvis:
            prompts.append(say("hint_jarvis"))
        if hints_radio:
            prompts.append(self.radio_hint())
        return [prompt for prompt in prompts if prompt]

    def draw(self) -> None:
        judge = self.referee
        rows = [row for seat in range(judge.setup.seats) for row in self._seat_rows(seat)]
        prompts = self._prompts(screen.BODY_ROWS - len(rows))
        rows += [""] * (screen.BODY_ROWS - len(rows) - len(prompts)) + prompts
        title = self.title("trick", judge.tricks + 1, judge.setup.total_tricks)
        if self._calling and self._picks_position:
            title = self.ui.say("radio_picks")  # five seats leave no row for it
        self.ui.page(title, rows, "keys_play" if judge.tricks else "keys_goal")
