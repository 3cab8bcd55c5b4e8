"""A tag that a pad has heard, and what the game has made of it."""

# States
ARRIVED = 0
RESTING = 1  # it has stayed for longer than a card that is swept across
MISSING = 2  # lifted, or silenced by another tag

# Uses. From ASIDE on, the players are asked to lift it.
FREE = 0  # it may lie there, and count when its time comes
ASIDE = 1  # it has served another purpose, such as the radio
FOUND = 2  # it lay there before the table started
REFUSED = 3
UNDONE = 4
MAYBE_PLAYED = 5  # it was set aside, but may have been meant as a play
MAYBE_UNCOVERED = 6  # it was set aside, and is back: laid again, or hidden by a card until now

NO_SEAT = 7


class Tag:
    def __init__(self) -> None:
        self.key = b""
        self.place = 0
        self.state = ARRIVED
        self.heard_ms = 0  # since it came
        self.silent_ms = 0  # since it last answered
        self.wavers = False  # it lies at the edge of range, so its silence says little
        self.after_gap = False  # the pad was empty before it came
        self.is_confirmed = True  # set to False to be told when it is next heard

        # For the game
        self.use = FREE
        self.card = 0  # its code in a deck, or 0 if it is in none
        self.seat = NO_SEAT  # whose card it is
        self.was_aside = False  # until a moment ago, when it was lifted or dropped out
        self.has_counted = False  # as a play, during this stay on the pad
        self.radio_trick = -1  # the number of finished tricks when it was taken for a radio call
