"""Why counting has stopped, if it has, and when that is mended."""

from crewtable_device.pads import tag as tags
from crewtable_device.pads.pad import CROWDED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_device.pads.tag import Tag
    from crewtable_device.tricks.laid.survey import Survey
    from crewtable_device.tricks.session import TrickSession

# Each is the key of a text.
TWO_CARDS = "two_cards"
LATE_SWAP = "late_swap"
UNREAD_CARD = "unread_card"

_DOWN = (tags.FREE, tags.MAYBE_UNCOVERED)


class Stop:
    def __init__(self, session: "TrickSession", survey: "Survey") -> None:
        self._session = session
        self._survey = survey
        self.clear()

    def clear(self) -> None:
        self.why = ""
        self.seats: list[int] = []  # those that have to mend it
        self.is_gathered = False  # the open trick has left the pads
        self._trick_down: list[Tag] = []  # all cards but the one on turn, as they lay together
        self._was_crowded = False  # meanwhile, at the seat on turn

    def for_another_card(self, seat: int) -> None:
        """At a seat whose card has counted, and can no longer be swapped."""
        if self.is_gathered:
            self._halt(UNREAD_CARD, [each for each, _ in self._survey.plays])
        else:
            self._halt(LATE_SWAP, [seat])

    def _halt(self, why: str, seats: "list[int]") -> None:
        ui = self._session.ui
        self.why, self.seats = why, seats
        ui.moved_on()
        for seat in seats:
            ui.protest(self._session.seats.places[seat])

    def review(self) -> None:
        survey, was_stopped = self._survey, self.why
        is_open = survey.judge.trick or self.why == LATE_SWAP
        played = dict(survey.plays) if is_open else {}
        if self.why == TWO_CARDS:
            self.why, self.seats = "", []
        elif self.why and all(self._has_mended(seat, played) for seat in self.seats):
            self.clear()
        if not self.why:
            self._watch_gathering(played if survey.judge.trick else {})
        if not self.why:
            self._look_for_two_cards()
        if was_stopped and not self.why:
            survey.ask_again()

    def _look_for_two_cards(self) -> None:
        """On turn, or beside the card played last. Silent, as it is often over at once."""
        survey = self._survey
        seat, card = survey.plays[-1] if survey.judge.trick else (0, 0)
        if len(survey.unplayed(survey.judge.turn)) > 1:
            self.why, self.seats = TWO_CARDS, [survey.judge.turn]
        elif survey.find(seat, card) and survey.unplayed(seat) and survey.has_own_pad(seat):
            self.why, self.seats = TWO_CARDS, [seat]

    def _has_mended(self, seat: int, played: "dict[int, int]") -> bool:
        has_unplayed = bool(self._survey.unplayed(seat, _DOWN))
        if seat in played:
            return not has_unplayed and bool(self._survey.find(seat, played[seat]))
        return has_unplayed

    def _watch_gathering(self, played: "dict[int, int]") -> None:
        """If all others had a card down and those are gathered, the one on turn was not read."""
        survey, down = self._survey, []
        for seat, lying in enumerate(survey.lying):
            if seat in played:
                down += [tag for tag in lying if tag.card == played[seat]]
            elif seat != survey.judge.turn:
                early = survey.unplayed(seat, _DOWN)
                if not early:
                    down = []
                    break
                down += early
        if len(down) >= max(2, len(self._trick_down)):
            self._trick_down, self.is_gathered = down, False
            on_turn = self._session.seats.pad(survey.judge.turn)
            self._was_crowded = self._was_crowded or on_turn.state == CROWDED
        elif self._trick_down and all(tag.state == tags.MISSING for tag in self._trick_down):
            self.is_gathered = True
            # Otherwise the last card may be about to come, or all were early and took theirs back.
            is_sure = self._was_crowded or any(tag.seat not in played for tag in self._trick_down)
            if played and is_sure:
                self._halt(UNREAD_CARD, sorted({tag.seat for tag in self._trick_down}))
