"""What lies on one pad, worked out from what its reader hears. Each card is reported once."""

from time import ticks_diff, ticks_ms

from crewtable_core.deck import KEY_BYTES, PHONE_KEY
from crewtable_device.drivers import reader as readers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_device.table.inputs import Inputs

CENTRE = 7  # a pad's place is this, or a seat counted from 0

EMPTY = 0  # silent for long enough
COVERED = 1  # a tag has been read
CROWDED = 2  # several new tags have collided for three looks; it stays so until it is EMPTY

_EMPTY_AFTER_MS = 400  # a card that drops out for less than this has not left
_MOST_MS_A_LOOK = 100  # so that the time of a save never counts as time seen empty
_DOUBTED_AFTER_MS = _EMPTY_AFTER_MS - _MOST_MS_A_LOOK  # at least one look is still to come
_WAVERING_GAP_MS = 20  # a card that comes back after this lies at the edge of range,
_WAVERING_EMPTY_AFTER_MS = 1500  # and has to stay away for longer
_MOVED_AFTER_MS = 150  # from one pad to another
_CROWDED_AFTER_MS = 60  # a tag on its way into range can sound like a collision
_RESTART_AFTER_MS = 10_000  # without a tag read; a deaf chip sounds like an empty pad
_FAULTY_AFTER_MS = 1500
_RETRIES = 3  # while the field is warm, for a card that should be there
_NOISY_LOOKS_ALONE = 3
_FIRST_LOOKS = 2  # a tag that these find lay there before the start
_REMEMBERED_BYTES = 20 * KEY_BYTES


class Pad:
    listener: "Inputs"
    neighbours: "list[Pad]"

    def __init__(self, place: int, reader: readers.Reader) -> None:
        self.place = place
        self.reader = reader
        self.state = EMPTY
        self.needs_clearing = False  # something lies here that the players should lift
        self.faulty = False
        self.powered = False
        self.looks_alone = 0  # how many more answers need all other fields turned off
        self.has_news = False  # its last look found a new tag
        self._seen = b""  # the keys reported since it was last EMPTY
        self._pile = b""  # the keys of a card that has to be lifted, and of one read on top of it
        self._silent_ms = 0  # since a tag last answered
        self._collided_ms = 0  # with no single tag read in between
        self._wavers = False
        self._may_be_deaf = False  # it has not been restarted since it last read a tag
        self._retries = self._looks = 0
        self._healthy_at = self._proven_at = ticks_ms()

    def switch_on(self) -> bool:
        self.powered, self._retries = self.reader.switch_on(), _RETRIES
        return self.powered

    def switch_off(self) -> None:
        if self.powered:
            self.powered = False
            self.reader.switch_off()

    def note(self, outcome: int, alone: bool) -> bool:
        """Takes in a look, made `alone` if no other field was on. False asks for another."""
        now = ticks_ms()
        if outcome == readers.TAG:
            self._proven_at, self._may_be_deaf = now, True
        elif not 0 <= ticks_diff(now, self._proven_at) < _RESTART_AFTER_MS:
            self._proven_at = now
            self._restart()
        elif self._seen and self._retries and outcome in (readers.EMPTY, readers.NOISE):
            self._retries -= 1
            return False
        since_ms = ticks_diff(now, self._healthy_at)
        if outcome >= readers.NOISE:
            self._note_trouble(outcome, since_ms)
            return outcome == readers.DEAD or not (alone and self.looks_alone)
        self._healthy_at = now
        if not 0 <= since_ms < _MOST_MS_A_LOOK:
            since_ms = _MOST_MS_A_LOOK
        if self.faulty:
            self.faulty = False
            self.listener.on_pad_changed()
        if outcome == readers.EMPTY:
            self._note_silence(since_ms)
        elif not self._note_answer(outcome, alone, since_ms):
            return False
        if self._looks < _FIRST_LOOKS:
            self._looks += 1
        return True

    def _restart(self) -> None:
        self._may_be_deaf = False
        self.switch_off()
        self.reader.restart()

    def _note_trouble(self, outcome: int, for_ms: int) -> None:
        """Neither noise nor a dead chip says that a card has left."""
        if outcome == readers.DEAD and self.powered:
            self.switch_off()
            self._silent_ms = 0  # a dying chip may have been deaf for a while
        if not self.faulty and for_ms > _FAULTY_AFTER_MS:
            self.faulty = True
            self.listener.on_pad_changed()

    def _note_silence(self, since_ms: int) -> None:
        self.looks_alone = _NOISY_LOOKS_ALONE
        if self.state != EMPTY or self._collided_ms:
            self._silent_ms += since_ms
            if self.needs_clearing and self._may_be_deaf and self._silent_ms >= _DOUBTED_AFTER_MS:
                self._restart()  # or a card that a deaf chip has lost would count again
            if self._silent_ms >= (_WAVERING_EMPTY_AFTER_MS if self._wavers else _EMPTY_AFTER_MS):
                self.state, self._seen, self.reader.resting[0] = EMPTY, b"", 0
                self._wavers, self._collided_ms = False, 0
                self._ask_to_clear(False)

    def _note_answer(self, outcome: int, alone: bool, since_ms: int) -> bool:
        if self._silent_ms > _WAVERING_GAP_MS and self.reader.key == self.reader.resting:
            self._wavers = True
        self._silent_ms = self.looks_alone = 0
        if self.state == CROWDED:  # several new cards are no play, nor is the last one lifted
            return True
        if outcome == readers.TAG:
            return self._note_tag(alone)
        self.looks_alone = _NOISY_LOOKS_ALONE  # one of the tags may be a neighbour's
        if alone:
            self._collided_ms += min(since_ms, _CROWDED_AFTER_MS // 2)
            if self._collided_ms > _CROWDED_AFTER_MS:
                self.state = CROWDED
                self._ask_to_clear(True)
        return alone

    def _note_tag(self, alone: bool) -> bool:
        self._collided_ms = 0
        reader = self.reader
        key = reader.key
        known_as = PHONE_KEY if key[0] == PHONE_KEY[0] and key[1] == PHONE_KEY[1] else key
        if known_as in self._seen:
            reader.note_resting()
            if not reader.stacked:
                self._pile = b""
            return True
        if not alone:
            self.looks_alone = _NOISY_LOOKS_ALONE
            return False
        for other in self.neighbours:
            held = other._seen and other.reader.key == key and other._silent_ms < _MOVED_AFTER_MS
            if held and not other.faulty:
                return True  # it lies between two pads, or is just leaving the other
        new = bytes(known_as)
        if new in self._pile:  # the two had silenced each other, so the lower may never have left
            self._seen += self._pile[:KEY_BYTES]
        self._pile = bytes(reader.resting) + new if self.needs_clearing and reader.stacked else b""
        self.state = COVERED
        if new in self._seen or self._looks < _FIRST_LOOKS:
            self._ask_to_clear(True)
        else:
            self.listener.on_tag(self, new)
        self.has_news = True
        reader.note_resting()
        self._seen = self._seen[KEY_BYTES - _REMEMBERED_BYTES :] + new
        return True

    def _ask_to_clear(self, wanted: bool) -> None:
        if self.needs_clearing != wanted:
            self.needs_clearing = wanted
            self.listener.on_pad_changed()
