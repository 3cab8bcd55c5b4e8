"""The things that people lay on a pad, with the state machine of ISO 14443-3A."""

from collections.abc import Callable
from enum import Enum, auto
from random import Random

from crewtable.sim.parts.air import (
    CASCADE_TAG,
    HLTA,
    REQA,
    SELECT_ALL_BITS,
    SELECT_CODES,
    UID_GOES_ON,
    WUPA,
    Frame,
    low_bits,
    with_bcc,
    with_crc,
)

READ, GET_VERSION = 0x30, 0x60
READ_PAGE_0 = Frame.of(with_crc(bytes([READ, 0])))
NAK_ARGUMENT, NAK_CRC, NAK_NOT_ALLOWED = Frame(0, 4), Frame(1, 4), Frame(4, 4)
NTAG213_VERSION = bytes.fromhex("0004040201000F03")
NTAG213_PAGES = 45


class State(Enum):
    IDLE = auto()
    READY1 = auto()
    READY2 = auto()
    READY3 = auto()
    ACTIVE = auto()
    HALT = auto()


READY_STATES = (State.READY1, State.READY2, State.READY3)


class Tag:
    """Any type A tag with a UID of 4, 7 or 10 bytes. It can be selected and halted."""

    uid_sizes: tuple[int, ...] = (4, 7, 10)
    sak = 0x00
    stays_ready_when_passed_over = True  # in anticollision; chips differ
    needs_quiet = False  # a frame that comes while it powers up makes it start again

    def __init__(self, uid: bytes, power_up_us: float | None = None) -> None:
        """`power_up_us` overrides the timing model's figure for this tag."""
        if len(uid) not in self.uid_sizes:
            sizes = " or ".join(map(str, self.uid_sizes))
            raise ValueError(f"{type(self).__name__} needs a UID of {sizes} bytes, not {len(uid)}")
        self.power_up_us = power_up_us
        self.state = self._waiting_state = State.IDLE
        self.ready_us: float = 0  # when it has had power for long enough to listen
        self.lift: Callable[[Tag], None] | None = None  # takes it off the pad where it lies
        self._set_uid(bytes(uid))

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.uid.hex().upper()} {self.state.name}>"

    def reset(self, random: Random) -> None:
        self.state = self._waiting_state = State.IDLE

    def hear(self, frame: Frame) -> Frame | None:
        state = self.state
        if state is State.IDLE or state is State.HALT:
            if frame == WUPA or (frame == REQA and state is State.IDLE):
                self.state = State.READY1
                return self._atqa
            return None
        # Whatever the handlers do not expect sends the tag back to wait.
        self.state = self._waiting_state
        if state is not State.ACTIVE:
            return self._hear_when_ready(frame, READY_STATES.index(state))
        if frame == HLTA:
            self.state = self._waiting_state = State.HALT
            return None
        return self._hear_when_active(frame)

    def _set_uid(self, uid: bytes) -> None:
        self.uid = uid
        self._levels = []
        while len(uid) > 4:
            self._levels.append(with_bcc(bytes([CASCADE_TAG]) + uid[:3]))
            uid = uid[3:]
        self._levels.append(with_bcc(uid))
        self._atqa = Frame((len(self._levels) - 1) << 6 | 0x04, 16)

    def _hear_when_ready(self, frame: Frame, level: int) -> Frame | None:
        code, count = frame.value & 0xFF, frame.value >> 8 & 0xFF
        if code != SELECT_CODES[level]:
            return None
        if count == SELECT_ALL_BITS:
            if frame.payload != bytes([code, count]) + self._levels[level]:
                return None
            last = level == len(self._levels) - 1
            self.state = State.ACTIVE if last else READY_STATES[level + 1]
            return Frame.of(with_crc(bytes([self.sak if last else UID_GOES_ON])))
        known = frame.bits - 16
        if not 0 <= known <= 32 or count != (frame.bits // 8) << 4 | frame.bits % 8:
            return None
        own = Frame.of(self._levels[level]).value
        matches = low_bits(own, known) == frame.value >> 16
        if matches or self.stays_ready_when_passed_over:
            self.state = READY_STATES[level]
        return Frame(own >> known, 40 - known) if matches else None

    def _hear_when_active(self, frame: Frame) -> Frame | None:
        return None


class Ntag213(Tag):
    """A sticker as it leaves the factory. It can be read, but not written."""

    uid_sizes = (7,)
    reads_when_ready = True

    def __init__(self, uid: bytes, power_up_us: float | None = None) -> None:
        super().__init__(uid, power_up_us)
        head = self._levels[0][1:] + self._levels[1] + bytes.fromhex("480000 E1101200")
        user = bytes.fromhex("0103A00C 340300FE").ljust(144, b"\0")
        tail = bytes.fromhex("000000BD 040000FF 00000000 00000000 00000000")
        self.memory = head + user + tail

    def _hear_when_ready(self, frame: Frame, level: int) -> Frame | None:
        if frame == READ_PAGE_0 and self.reads_when_ready:
            return self._hear_when_active(frame)
        return super()._hear_when_ready(frame, level)

    def _hear_when_active(self, frame: Frame) -> Frame | None:
        payload = frame.payload
        if payload is None:
            return NAK_CRC if frame.bits >= 24 else None
        if payload == bytes([GET_VERSION]):
            data = NTAG213_VERSION
        elif len(payload) != 2 or payload[0] != READ:
            return None
        elif payload[1] >= NTAG213_PAGES:
            return NAK_ARGUMENT
        else:
            data = (self.memory * 2)[4 * payload[1] :][:16]  # a read rolls over to page 0
        self.state = State.ACTIVE
        return Frame.of(with_crc(data))


class CloneNtag(Ntag213):
    """A copy that must be selected before a READ, and drops out when passed over."""

    reads_when_ready = False
    stays_ready_when_passed_over = False


class SlowNtag(Ntag213):
    """Takes all that ISO/IEC 14443-3 allows: it starts only after 5 ms of unmodulated field."""

    needs_quiet = True

    def __init__(self, uid: bytes, power_up_us: float | None = 5000) -> None:
        super().__init__(uid, power_up_us)


class MifareClassic(Tag):
    """The card in a reader kit. Authentication is not modelled, so it refuses every READ."""

    uid_sizes = (4,)
    sak = 0x08

    def _hear_when_active(self, frame: Frame) -> Frame | None:
        return NAK_NOT_ALLOWED if frame.payload and frame.payload[0] == READ else None


class SmartCard(Tag):
    """A bank or ID card with a fixed UID. It ignores READ, and ISO 14443-4 is not modelled.

    Its ATQA is that of a sticker or a kit's card, so only bit 20 of its SAK gives it away. The SAK
    is 28 or 38 if it also plays a MIFARE Classic.
    """

    def __init__(self, uid: bytes, power_up_us: float | None = None, sak: int = 0x20) -> None:
        super().__init__(uid, power_up_us)
        self.sak = sak


class Phone(SmartCard):
    """Shows a new random UID, starting with 08, each time that it finds a field."""

    def __init__(self, power_up_us: float | None = None) -> None:
        super().__init__(b"\x08\0\0\0", power_up_us)

    def reset(self, random: Random) -> None:
        super().reset(random)
        self._set_uid(b"\x08" + random.randbytes(3))
