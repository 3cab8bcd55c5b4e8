"""Watches the pads and reports each card once, when it arrives.

One field roams the pads. A second stays on at the pad in focus or, with no pad in focus, warms up
the roamer's next. A new card or a collision counts only with every other field off, so that no
pad can report its neighbour's card.
"""

from time import sleep_us, ticks_diff, ticks_ms, ticks_us

from crewtable_core.deck import KEY_BYTES, PHONE_KEY
from crewtable_device.drivers import reader as readers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

CENTRE = 7  # a pad's place is this, or a seat counted from 0

# A card that drops out for less than this has not left.
_EMPTY_AFTER_MS = 400
_MOST_MS_A_LOOK = 100  # so that the time of a save never counts as time seen empty
_DOUBTED_AFTER_MS = _EMPTY_AFTER_MS - _MOST_MS_A_LOOK  # at least one look is still to come
_WAVERING_GAP_MS = 20  # a card that comes back after this lies at the edge of range,
_WAVERING_EMPTY_AFTER_MS = 1500  # and has to stay away for longer
_MOVED_AFTER_MS = 150  # from one pad to another
_RETRIES = 3  # while the field is warm, for a card that should be there
_CROWDED_AFTER_MS = 60  # a tag on its way into range can sound like a collision
_RESTART_AFTER_MS = 10_000  # without a tag read; a deaf chip sounds like an empty pad
_FAULTY_AFTER_MS = 1500
_ROUND_TRIP_MS = 22  # with one field, from the favourite and back; five must fit in a quick tap
_NOISY_LOOKS_ALONE = 3
_REMEMBERED_BYTES = 20 * 8
_LONGEST_REST_US = 2500  # or the ticks would come late
_LONGEST_WAIT_US = 20_000


class Pad:
    def __init__(self, place: int, reader: readers.Reader) -> None:
        self.place = place
        self.reader = reader
        self.powered = False
        self.seen = b""  # the keys reported since the pad was last cleanly empty
        self.pile = b""  # a card that was no play, and one on top; their silence proves nothing
        self.needs_clearing = False  # something lies here that the players should lift
        self.faulty = False
        self.looks_alone = 0  # how many more answers get all other fields turned off
        self.retries = 0
        self.empty_ms = 0  # how long it has been silent since a tag last answered
        self.wavers = False
        self.may_be_deaf = False  # it has not been restarted since it last read a tag
        self.collided_ms = 0  # how long tags have collided, with no single one read in between
        self.looks_since_start = 0
        self.healthy_at = self.proven_at = ticks_ms()

    def switch_off(self) -> None:
        if self.powered:
            self.powered = False
            self.reader.switch_off()

    def restart(self) -> None:
        self.may_be_deaf = False
        self.switch_off()
        self.reader.restart()


class Pads:
    def __init__(
        self,
        pads: "list[Pad]",
        fields: int,
        on_tag: "Callable[[Pad, bytes], None]",
        on_change: "Callable[[], None]",
    ) -> None:
        self.all = pads
        self._fields = min(fields, len(pads))
        self._on_tag = on_tag
        self._on_change = on_change
        self._favourite: Pad | None = None
        self._focus = pads[0] if len(pads) == 1 else None
        self._roamer = None if self._focus else pads[0]
        self._warming: Pad | None = None
        self._roam_index = self._urgent_visits = 0
        self._left_at = ticks_ms()
        # A focus that keeps overhearing the roamer's card must not cut its look short for ever.
        self._roamer_cut_short = self._roamer_first = False

    def at(self, place: int) -> Pad:
        """The pad that serves a seat: its own if that works, or else the centre's."""
        for pad in self.all:
            if pad.place == place and (place == CENTRE or not pad.faulty):
                return pad
        return self.at(CENTRE)

    def favour(self, place: "int | None") -> None:
        favourite = None if place is None else self.at(place)
        if favourite is self._favourite or not self._roamer:
            return
        self._favourite = favourite
        if self._fields > 1:
            second = self._focus or self._warming
            if second:
                second.switch_off()
            self._focus, self._warming = favourite, None
            if favourite is self._roamer:
                self._roam_on()

    def switch_off(self) -> None:
        for pad in self.all:
            pad.switch_off()

    def step(self) -> None:
        focus = None if self._roamer_first else self._focus
        if focus and self._serve(focus):
            self._roamer_first = self._roamer_cut_short
            if focus is self._focus and focus.powered and not self._roamer_first:
                focus.reader.poll()  # the next look's air time passes while other work is done
        self._roam()
        while self._urgent_visits:  # in a deal, the next pad's card matters more than the screen
            self.rest()
            self._roam()

    def _roam(self) -> None:
        roamer = self._roamer
        if roamer and self._serve(roamer) and roamer is self._roamer:
            self._urgent_visits = max(0, self._urgent_visits - 1)
            if roamer is self._favourite and ticks_diff(ticks_ms(), self._left_at) < _ROUND_TRIP_MS:
                return
            roamer.switch_off()
            self._roam_on()
            self._serve(self._roamer)
            if self._fields > 1 and not self._focus:
                self._warming = self.all[(self._roam_index + 1) % len(self.all)]
                self._serve(self._warming)

    def rest(self) -> None:
        """Sleeps until a reader has something to say."""
        now, wait = ticks_us(), _LONGEST_REST_US
        if self._focus and not self._roamer_first:
            wait = min(wait, ticks_diff(self._focus.reader.due, now))
        if self._roamer:
            wait = min(wait, ticks_diff(self._roamer.reader.due, now))
        if wait > 0:
            sleep_us(wait)

    def _roam_on(self) -> None:
        self._roamer_cut_short = self._roamer_first = False
        self._warming = None  # it becomes the roamer, which must not switch itself off
        if self._favourite and not self._focus and self._roamer is not self._favourite:
            self._roamer = self._favourite  # with one field, it gets every other visit
            return
        self._left_at = ticks_ms()
        self._roam_index = (self._roam_index + 1) % len(self.all)
        if self.all[self._roam_index] is self._favourite:
            self._roam_index = (self._roam_index + 1) % len(self.all)
        self._roamer = self.all[self._roam_index]

    def _serve(self, pad: Pad) -> bool:
        """Does what is due at this pad. True when that ends a look."""
        reader = pad.reader
        # A wait longer than any reader asks for is an old one, seen after the ticks wrapped.
        if 0 < ticks_diff(reader.due, ticks_us()) <= _LONGEST_WAIT_US:
            return False
        if not pad.powered:
            pad.powered, pad.retries = reader.switch_on(), _RETRIES
            return not pad.powered and self._note(pad, readers.DEAD, False)
        outcome = reader.poll()
        alone = outcome == readers.READING and pad.looks_alone > 0
        if alone:
            pad.looks_alone -= 1
            other = self._roamer if pad is self._focus else self._focus or self._warming
            if other:
                other.switch_off()
                self._roamer_cut_short = other is self._roamer
            while outcome <= readers.READING:  # every exchange has a deadline
                sleep_us(max(0, ticks_diff(reader.due, ticks_us())))
                outcome = reader.poll()
            if self._warming:
                self._serve(self._warming)
        return outcome > readers.READING and self._note(pad, outcome, alone)

    def _note(self, pad: Pad, outcome: int, alone: bool) -> bool:
        """Takes in a look's outcome. False if the pad needs another look at once."""
        now = ticks_ms()
        if outcome == readers.TAG:
            pad.proven_at, pad.may_be_deaf = now, True
        elif not 0 <= ticks_diff(now, pad.proven_at) < _RESTART_AFTER_MS:
            pad.proven_at = now
            pad.restart()
        elif pad.seen and pad.retries and outcome in (readers.EMPTY, readers.NOISE):
            pad.retries -= 1
            return False
        if outcome >= readers.NOISE:
            self._note_trouble(pad, outcome, ticks_diff(now, pad.healthy_at))
            return outcome == readers.DEAD or not (alone and pad.looks_alone)
        since_ms, pad.healthy_at = ticks_diff(now, pad.healthy_at), now
        if not 0 <= since_ms < _MOST_MS_A_LOOK:
            since_ms = _MOST_MS_A_LOOK
        if pad.faulty:
            pad.faulty = False
            self._on_change()
        if outcome == readers.EMPTY:
            self._note_miss(pad, since_ms)
        else:
            if pad.empty_ms > _WAVERING_GAP_MS and pad.reader.key == pad.reader.resting:
                pad.wavers = True
            pad.empty_ms = pad.looks_alone = 0
            alone = alone or self._fields == 1
            if outcome == readers.SEVERAL:
                if not self._note_collision(pad, alone, since_ms):
                    return False
            elif not self._note_tag(pad, alone):
                return False
        if pad.looks_since_start < 2:
            pad.looks_since_start += 1
        return True

    def _note_trouble(self, pad: Pad, outcome: int, for_ms: int) -> None:
        """Neither noise nor a dead chip says that a card has left."""
        if outcome == readers.DEAD and pad.powered:
            pad.switch_off()
            pad.empty_ms = 0  # nor can its silence until now be trusted
        if not pad.faulty and for_ms > _FAULTY_AFTER_MS:
            pad.faulty = True
            self._on_change()

    def _note_miss(self, pad: Pad, since_ms: int) -> None:
        pad.looks_alone = _NOISY_LOOKS_ALONE
        if pad.seen or pad.collided_ms:
            pad.empty_ms += since_ms
            if pad.needs_clearing and pad.may_be_deaf and pad.empty_ms >= _DOUBTED_AFTER_MS:
                pad.restart()  # or a card that never left could count again
            if pad.empty_ms >= (_WAVERING_EMPTY_AFTER_MS if pad.wavers else _EMPTY_AFTER_MS):
                pad.seen, pad.reader.resting[0] = b"", 0
                pad.wavers, pad.collided_ms = False, 0
                self._ask_to_clear(pad, False)

    def _note_collision(self, pad: Pad, alone: bool, since_ms: int) -> bool:
        """Several new cards are no play, nor is the last of them to be lifted."""
        if pad.collided_ms > _CROWDED_AFTER_MS:
            return True
        pad.looks_alone = _NOISY_LOOKS_ALONE  # one of the tags may be a neighbour's
        if alone:
            pad.collided_ms += min(since_ms, _CROWDED_AFTER_MS // 2)  # it takes three looks
            if pad.collided_ms > _CROWDED_AFTER_MS:
                self._ask_to_clear(pad, True)
        return alone

    def _note_tag(self, pad: Pad, alone: bool) -> bool:
        if pad.collided_ms > _CROWDED_AFTER_MS:
            return True
        pad.collided_ms = 0
        reader = pad.reader
        key = reader.key
        known_as = PHONE_KEY if key[0] == PHONE_KEY[0] and key[1] == PHONE_KEY[1] else key
        if known_as in pad.seen:
            reader.note_resting()
            if not reader.stacked:
                pad.pile = b""
            return True
        if not alone:
            pad.looks_alone = _NOISY_LOOKS_ALONE
            return False
        for other in self.all:
            held = other.seen and other.reader.key == key and other.empty_ms < _MOVED_AFTER_MS
            if held and other is not pad and not other.faulty:
                return True  # it lies between two pads, or is just leaving the other
        new = bytes(known_as)
        if new in pad.pile:  # so the lower card may never have left
            pad.seen += pad.pile[:KEY_BYTES]
        pad.pile = bytes(reader.resting) + new if pad.needs_clearing and reader.stacked else b""
        if new in pad.seen or pad.looks_since_start < 2:  # uncovered, or there since the start
            self._ask_to_clear(pad, True)
        else:
            self._on_tag(pad, new)
        if not (self._focus or self._favourite):  # a deal, where more cards follow at once
            pad.looks_alone, self._urgent_visits = 1, 2
        reader.note_resting()
        pad.seen = pad.seen[KEY_BYTES - _REMEMBERED_BYTES :] + new
        return True

    def _ask_to_clear(self, pad: Pad, wanted: bool) -> None:
        if pad.needs_clearing != wanted:
            pad.needs_clearing = wanted
            self._on_change()
