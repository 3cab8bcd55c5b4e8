"""Tricks and the radio."""

from crewtable_core.games.crew import mission as missions
from crewtable_core.tricks import actions, cards
from crewtable_core.tricks.deal import NOBODY
from crewtable_device import lights, piezo, screen
from crewtable_device.crew import words
from crewtable_device.crew.attempt_scene import AttemptScene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_device.crew.session import Session
    from crewtable_device.pads import Pad

_RADIO_TIMEOUT_MS = 20_000
_ROLE_MARKS = " ★!ABL"  # by a goal's "who"


class Playing(AttemptScene):
    def __init__(self, session: "Session") -> None:
        super().__init__(session)
        self._calling: dict[int, int] = {}  # seats about to radio, with the position picked
        judge = self.referee
        self._dead_zone = judge.mission.options & missions.DEAD_ZONE
        self._picks_position = not (judge.setup.hands or self._dead_zone)

    def on_playing_card(self, pad: "Pad", seat: int, card: int) -> bool:
        if seat not in self._calling:
            return self.session.act(seat, actions.PLAY, card, 0, pad.place)
        position = self._calling[seat]
        if self.referee.setup.hands and not self._dead_zone:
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
            self.table.refuse(self.seats.places[seat], "radio_" + refusal)
        elif not long:
            self._calling[seat] = self._calling.get(seat, 0) % 3 + 1 if self._picks_position else 0
            self.pressed = seat
            self.table.set_alarm(_RADIO_TIMEOUT_MS)
            self.table.piezo.play(piezo.CLICK)

    def on_alarm(self) -> None:
        for seat in list(self._calling):
            self._hang_up(seat)
            self.table.refuse(self.seats.places[seat], "radio_timeout")

    def on_right_key(self) -> None:
        if self.referee.tricks:
            from crewtable_device.crew.attempt_menu import open_last_trick

            open_last_trick(self.session)

    def light(self) -> None:
        super().light()
        for seat, position in self._calling.items():
            for role in (lights.TOP, lights.MIDDLE, lights.BOTTOM):
                if not position or position - actions.HIGHEST == role:
                    self.table.lights.set(self.seats.places[seat], role, lights.WHITE)
        if self._calling:
            self.table.pads.favour(self.seats.pad_place(self.pressed))

    def _seat_rows(self, seat: int) -> "list[str]":
        judge, tasks = self.referee, self.referee.tasks
        card, position = judge.radios[seat]
        radio = ""
        if card and not judge.hands.is_played(card):
            radio = " " + words.POSITIONS[position] + cards.name(card)
        holdings = [
            words.task(tasks, index)
            for index, owner in enumerate(tasks.owners)
            if owner == seat and not tasks.done[index]
        ]
        if judge.mission.goals:
            holdings.append(self.table.say("tricks_taken", judge.winners.count(seat)))
        role = max([who for who, holder in enumerate(judge.roles) if holder == seat] + [0])
        width = screen.COLUMNS - 3 - len(radio)
        first, *more = screen.wrap(" ".join(holdings), width)
        lead = ("▶" if seat == judge.turn else " ") + self.seats.label(seat) + _ROLE_MARKS[role]
        return [lead + screen.pad(first, width) + radio] + ["   " + row for row in more]

    def _prompts(self, room: int) -> "list[str]":
        """The most pressing first, since a crew of five leaves room for one."""
        judge, say = self.referee, self.table.say
        if self._calling:
            tap = say(f"radio_tap_{self._calling[self.pressed]}", self.seats.label(self.pressed))
            return [tap, say("radio_cancels")]
        prompts = [self.table.pad_trouble()]
        if judge.may_signal_distress():
            prompts.append(say("hint_handover" if judge.may_hand_over() else "hint_distress"))
        hints_radio = not judge.trick and not max(judge.radios)[0]
        if room > 1 or not hints_radio:  # ▶ and the turn light say this too
            turn = self.seats.name(judge.turn)
            prompts.append(say("to_play" if judge.trick else "to_lead", turn))
        if judge.turn == self.seats.jarvis:
            prompts.append(say("hint_jarvis"))
        if hints_radio:
            start = judge.mission.radio_from_trick
            prompts.append(
                say("hint_disruption" if judge.tricks + 1 < start else "hint_radio", start)
            )
        return [prompt for prompt in prompts if prompt]

    def draw(self) -> None:
        judge = self.referee
        rows = [row for seat in range(judge.setup.seats) for row in self._seat_rows(seat)]
        prompts = self._prompts(screen.BODY_ROWS - len(rows))
        rows += [""] * (screen.BODY_ROWS - len(rows) - len(prompts)) + prompts
        title = self.title("trick", judge.tricks + 1, judge.setup.total_tricks)
        if self._calling and self._picks_position:
            title = self.table.say("radio_picks")  # five seats leave no row for it
        self.table.page(title, rows, "keys_play" if judge.tricks else "keys_goal")
