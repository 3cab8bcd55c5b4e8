"""Slips with one pad, on which everybody taps in turn."""

from crewtable.sim.parts.tags import Phone
from untidy.party import Party


class BoxParty(Party):
    SLIPS = (
        "next_taps_first",
        "next_lays_first",
        "swap",
        "wrong_card_undone",
        "double_tap",
        "old_card",
        "two_stuck_together",
        "left_lying",
        "phone_on_the_pad",
        "call_that_never_comes",
        "power_cut",
    )

    def lay(self, step):
        """With one pad, people hold the card there until their light goes out."""
        seat, pad = self.table.seat(self.seat(step)), self.table.centre
        for _ in range(3):
            answers = seat.answers
            pad.put(self.trick[step])
            self.table.wait_until(lambda answers=answers: seat.answers != answers, 2000)
            if seat.has_turn and self.table.screen.shows("or press"):
                seat.press()
            self.pause(120, 400)
            pad.lift(self.trick[step])
            if not (seat.has_turn and self.table.screen.shows("once more")):
                break
            self.pause(300, 600)
        self.laid.add(step)
        return True

    def show(self, seat, card):
        self.touch(self.table.centre, card, 300, 2000)
        self.pause(200, 600)

    def gather(self):
        self.table.gather()
        self.pause(100, 400)

    def do_as_told(self, text, look):
        """Those who have not been counted tap again, in turn."""
        for step in range(self.account.seats):
            if self.table.seat(self.seat(step)).has_turn:
                self.pause(400, 800)
                self.lay(step)
                return
        self.replay()

    def _has_next(self, step):
        return step + 1 < self.account.seats

    def next_taps_first(self, step):
        if self.scanned and self._has_next(step):
            self.touch(self.table.centre, self.trick[step + 1])
            self.pause(300, 900)
            return self.lay(step)
        return False

    def next_lays_first(self, step):
        if not (self.scanned and self._has_next(step)):
            return False
        self.table.centre.put(self.trick[step + 1])
        self.pause(300, 900)
        self.touch(self.table.centre, self.trick[step], 400, 800)
        self.pause(200, 500)
        self.table.gather()
        self.laid |= {step, step + 1}
        return True

    def swap(self, step):
        if self.scanned and self._has_next(step) and (card := self.other_card(step)):
            self.touch(self.table.centre, card)
            self.pause(800, 1500)
            return self.lay(step)
        return False

    def wrong_card_undone(self, step):
        if not self.scanned and (card := self.other_card(step, allowed=True)):
            self.touch(self.table.centre, card)
            self.used_menu = True
            self.table.keys.menu("Undo")
            self.table.keys.right()
            self.pause(300, 900)
            return self.lay(step)
        return False

    def double_tap(self, step):
        self.lay(step)
        self.pause(50, 700)
        self.touch(self.table.centre, self.trick[step], 150, 600)
        return True

    def old_card(self, step):
        if self.account.gone:
            self.touch(self.table.centre, self.chance.choice(self.account.gone))
            self.pause(800, 1200)
            return self.lay(step)
        return False

    def two_stuck_together(self, step):
        if card := self.other_card(step):
            self.table.centre.put(card)
            self.touch(self.table.centre, self.trick[step], 400, 900)
            self.table.centre.lift(card)
            self.pause(300, 900)
            return self.lay(step)
        return False

    def left_lying(self, step):
        if not self._has_next(step):
            return False
        self.lay(step)
        self.table.centre.put(self.trick[step])
        self.pause(800, 1500)
        self.lay(step + 1)
        self.table.gather()
        return True

    def phone_on_the_pad(self, step):
        self.touch(self.table.centre, Phone())
        self.pause(800, 1200)
        return self.lay(step)

    def call_that_never_comes(self, step):
        """Unscanned, the box takes the next card for the caller's, and cannot know better."""
        if step or not self.scanned:
            return False
        self.table.seat(self.seat(self.chance.randrange(1, self.account.seats))).press()
        self.pause(800, 2000)
        return self.lay(step)

    def power_cut(self, step):
        """The open trick is tapped again, from the seat that is lit."""
        self.cut_power()
        [first] = [each for each in range(step + 1) if self.table.seat(self.seat(each)).has_turn]
        for each in range(first, step + 1):
            self.pause(200, 500)
            self.lay(each)
        return True
