"""Speaks to a reader chip in the simplest way, with none of the drivers' assumptions."""

from time import sleep_us, ticks_diff, ticks_us

from machine import SPI, Pin

from crewtable_core.symptoms import LONGEST_SELECT_PAUSE_US
from crewtable_device.drivers.mfrc522 import (
    COMMAND,
    FIFO,
    FIFO_LEVEL,
    FLUSH,
    READ,
    SOFT_RESET,
    T_RELOAD_LOW,
    TX_CONTROL,
)

_MODE = 0x11 << 1
_MOD_WIDTH = 0x24 << 1
_VERSION = 0x37 << 1
RESET_VALUES = b"\x26\x80\x3f"
_READ_RESET_VALUES = bytes((READ | _MOD_WIDTH, READ | TX_CONTROL, READ | _MODE, 0))
_PATTERN = b"\x00\xff\x55\xaa\x0f\xf0\x33\xcc" * 4 + bytes(range(1, 256, 8))

_WRITE_FRAME = b"\x01"
_READ_STATUS = b"\x02\0"
_READ_FRAME = b"\x03"
_GET_VERSION = b"\0\0\xff\x02\xfe\xd4\x02\x2a\0"
_ACK = b"\0\xff\0\xff"  # these two without the preamble, whose length may vary
_VERSION_HEAD = b"\0\xff\x06\xfa\xd5\x03"
_PATIENCE_US = 50_000


class Probe:
    """A mark is a state that a chip keeps until it is wiped or reset."""

    pause_us = 0  # after chip select

    def __init__(self, spi: SPI, select: "Pin | None") -> None:
        self._spi = spi
        self._select = select

    def exchange(self, data: bytes, lead_ms: int = 0) -> bytes:
        """All but the first byte of the reply, which no chip defines."""
        reply = bytearray(len(data))
        if self._select:
            self._select(0)
        sleep_us(max(self.pause_us, 1000 * lead_ms))
        self._spi.write_readinto(data, reply)
        if self._select:
            self._select(1)
        return bytes(reply[1:])

    def listen(self) -> bytes:
        """RESET_VALUES from a fresh RC522, and otherwise whatever is on MISO."""
        return self.exchange(_READ_RESET_VALUES)

    def version(self) -> "int | None":
        """None unless such a chip answers."""
        raise NotImplementedError

    def is_clean(self) -> bool:
        raise NotImplementedError

    def mark(self) -> None:
        raise NotImplementedError

    def wipe(self) -> None:
        raise NotImplementedError

    def is_marked(self) -> bool:
        raise NotImplementedError


class Rc522Probe(Probe):
    def _write(self, register: int, value: int) -> None:
        self.exchange(bytes((register, value)))

    def _read(self, register: int) -> int:
        return self.exchange(bytes((READ | register, 0)))[0]

    def _keeps(self, value: int) -> bool:
        self._write(T_RELOAD_LOW, value)
        return self._read(T_RELOAD_LOW) == value

    def version(self) -> "int | None":
        return self._read(_VERSION) if self._keeps(0x5A) and self._keeps(0xA5) else None

    def mixes_registers(self) -> bool:
        """Whether a burst gives what single reads do."""
        return self.listen() == bytes(self._read(each) for each in _READ_RESET_VALUES[:-1])

    def is_clean(self) -> bool:
        self._write(FIFO_LEVEL, FLUSH)
        self.exchange(bytes((FIFO,)) + _PATTERN)
        return self.exchange(bytes((READ | FIFO,)) * len(_PATTERN) + b"\0") == _PATTERN

    def mark(self) -> None:
        self._write(_MOD_WIDTH, 0)

    def wipe(self) -> None:
        self._write(_MOD_WIDTH, RESET_VALUES[0])

    def is_marked(self) -> bool:
        return self._read(_MOD_WIDTH) == 0

    def reset_us(self) -> "int | None":
        """How long after a soft reset a write first sticks."""
        self._write(COMMAND, SOFT_RESET)
        started = ticks_us()
        while (waited := ticks_diff(ticks_us(), started)) < 4 * _PATIENCE_US:
            if self._keeps(0x5A):
                return waited
        return None


def _mirrored(data: bytes) -> bytes:
    return bytes(sum((byte >> bit & 1) << 7 - bit for bit in range(8)) for byte in data)


class Pn532Probe(Probe):
    """It sends each byte's lowest bit first. Its mark is a reply that waits to be read."""

    _status = _mirrored(_READ_STATUS)
    _request = _mirrored(_WRITE_FRAME + _GET_VERSION)
    ack_us: "int | None" = None
    command_us: "int | None" = None
    pause_us = LONGEST_SELECT_PAUSE_US

    def is_marked(self) -> bool:
        return self.exchange(self._status) == b"\x80"

    def _wait_us(self) -> "int | None":
        """None if it was ready at the first look, which the pause after chip select delays."""
        started = ticks_us()
        if self.is_marked():
            return None
        while (waited := ticks_diff(ticks_us(), started)) < _PATIENCE_US:
            sleep_us(100 + waited // 8)
            if self.is_marked():
                break
        return ticks_diff(ticks_us(), started)

    def _frame(self, size: int) -> bytes:
        return _mirrored(self.exchange(_mirrored(_READ_FRAME) + bytes(size)))

    def mark(self) -> None:
        self.exchange(self._request, 3)  # CS held low wakes it
        self.ack_us = self._wait_us()

    def wipe(self) -> None:
        if self.is_marked():
            self._collect()

    def _collect(self) -> "int | None":
        if _ACK not in self._frame(6):
            return None
        self.command_us = self._wait_us()
        frame = self._frame(15)
        start = frame.find(_VERSION_HEAD)
        reply = frame[start + 4 : start + 11]  # D5 03, chip, version, revision, support, checksum
        is_whole = start >= 0 and len(reply) == 7 and not sum(reply) & 255
        return reply[3] << 4 | reply[4] if is_whole else None

    def version(self) -> "int | None":
        for _ in range(2):  # a chip that is waking may lose its first command
            self.mark()
            if (version := self._collect()) is not None:
                return version
        return None

    def is_clean(self) -> bool:
        self.mark()
        return self._collect() is not None


PROBES = {"rc522": Rc522Probe, "pn532": Pn532Probe}
