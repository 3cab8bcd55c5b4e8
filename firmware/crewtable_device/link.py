"""Carries frames over the UART that the REPL uses too, without ever blocking on it."""

import select
import sys
from time import ticks_add, ticks_diff, ticks_us

from crewtable_core import wire
from crewtable_device.files import NO_SPACE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    # Parts of a reply. None says that the next one is not ready yet.
    Reply = Iterator[bytes | None]

_BYTE_US = 87
_WRITE_BYTES = 32
_BACKLOG_US = (128 - 32) * 87  # with more than this in the FIFO, a write would block
_READS_A_STEP = 16


class Refused(Exception):
    pass


class Busy(Exception):
    pass


def in_parts(data: bytes) -> "Reply":
    for start in range(0, len(data), wire.MAX_PART_BYTES):
        yield data[start : start + wire.MAX_PART_BYTES]


def _reason(error: Exception) -> str:
    if isinstance(error, OSError) and error.errno == NO_SPACE:
        return "its storage is full"
    # Any other message could quote a card.
    return str(error) if isinstance(error, (Refused, OSError)) else type(error).__name__


class Link:
    def __init__(self, answer: "Callable[[int, bytes], Reply]") -> None:
        self._answer = answer
        self._input = sys.stdin.buffer
        self._output = sys.stdout.buffer
        self._poll = select.poll()
        self._poll.register(sys.stdin, select.POLLIN)
        self._byte = bytearray(1)
        self._line = bytearray(wire.MAX_LINE_BYTES)
        self._length = 0
        self._reply: Reply | None = None
        self._ticket = self._part = 0
        self._unsent = b""
        self._drained_at = ticks_us()
        self.listening = False  # set once a tick; stays set while bytes keep coming

    def step(self) -> bool:
        """Does a little reading or writing. False if there was none to do."""
        if self.listening and self._read():
            return True
        if self._unsent:
            return self._write()
        return self._reply is not None and self._frame_next_part(self._reply)

    def _has_input(self) -> bool:
        for _ in self._poll.ipoll(0):
            return True
        return False

    def _read(self) -> bool:
        for count in range(_READS_A_STEP):
            if not self._has_input():
                self.listening = False
                return count > 0
            self._input.readinto(self._byte)
            byte = self._byte[0]
            if byte == 10:
                self._take_line()
            elif byte == wire.START[0]:
                self._line[0], self._length = byte, 1
            elif 0 < self._length < len(self._line):
                self._line[self._length] = byte
                self._length += 1
            else:
                self._length = 0  # noise, or too long to be a frame
        return True

    def _take_line(self) -> None:
        frame = wire.decode(bytes(self._line[: self._length])) if self._length else None
        self._length = 0
        if frame and frame[0] < wire.PART:
            self._ticket, self._part = frame[1], 0
            self._reply = self._answer(frame[0], frame[3])
            self._unsent = b"\n"  # ends whatever was being sent

    def _frame_next_part(self, reply: "Reply") -> bool:
        kind = wire.PART
        try:
            payload = next(reply)
        except StopIteration:
            kind, payload = wire.LAST_PART, b""
        except Busy:
            kind, payload = wire.BUSY, b""
        except Exception as error:  # a restart would repeat with each of the host's retries
            kind, payload = wire.REFUSED, _reason(error).encode()[: wire.MAX_PART_BYTES]
        if payload is None:
            return False
        if kind != wire.PART:
            self._reply = None
        self._unsent = wire.encode(kind, self._ticket, self._part, payload)
        self._part += 1
        return True

    def _write(self) -> bool:
        now = ticks_us()
        backlog_us = ticks_diff(self._drained_at, now)
        if not 0 < backlog_us <= 2 * _BACKLOG_US:  # long past, perhaps with the ticks wrapped
            backlog_us = 0
        if backlog_us > _BACKLOG_US:
            return False
        size = _WRITE_BYTES + (_BACKLOG_US - backlog_us) // _BYTE_US
        chunk, self._unsent = self._unsent[:size], self._unsent[size:]
        self._output.write(chunk)
        self._drained_at = ticks_add(ticks_us(), backlog_us + len(chunk) * _BYTE_US)
        return True
