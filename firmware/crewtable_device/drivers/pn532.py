"""A PN532 module on SPI as a reader. The chip does the radio's work, and is asked if it is done.

A listing leaves tags selected or halted, where the next one would miss them. So after any find the
field goes off for long enough to reset them.
"""

from time import sleep_us, ticks_add, ticks_diff, ticks_us

from machine import SPI, Pin

from crewtable_core.deck import KEY_BYTES
from crewtable_device.drivers import reader

_WAKE_US = 2000
_PAUSE_US = 1000  # after a command: some boards lose their ACK if asked for it sooner
_RETRY_US = 400
_TAG_RESET_US = 6000
_ACK_DEADLINE_US = 30_000  # twice what the manual allows
_REPLY_DEADLINE_US = 250_000
_REPLY_BYTES = 44  # two 10-byte UIDs in their frame
_BUSY = -1
_LOST = -2

# Places in `_frames`, which holds the commands in the order in which they are sent
_SET_UP = 0
_FIELD_OFF = 3
_LIST = 4


def _flipped(byte: int) -> int:
    """The chip takes the lowest bit first, and RC522s on the same bus the highest."""
    nibbles = b"\0\x08\x04\x0c\x02\x0a\x06\x0e\x01\x09\x05\x0d\x03\x0b\x07\x0f"
    return nibbles[byte & 15] << 4 | nibbles[byte >> 4]


def _frame(command: bytes) -> bytes:
    size, check = len(command) + 1, -0xD4 - sum(command) & 255
    frame = bytes((1, 0, 0, 255, size, -size & 255, 0xD4)) + command + bytes((check, 0))
    return bytes(_flipped(byte) for byte in frame)


_READ_STATUS = b"\x40\0"
_READ_ACK = b"\xc0" + bytes(6)
_READ_REPLY = b"\xc0" + bytes(_REPLY_BYTES)
_ACK = b"\0\xff\0\xff"
_status = bytearray(len(_READ_STATUS))
_ack = bytearray(len(_READ_ACK))
_reply = bytearray(len(_READ_REPLY))


class Pn532(reader.Reader):
    def __init__(self, spi: SPI, select: Pin, is_only_pad: bool, select_pause_us: int) -> None:
        super().__init__()
        # A longer listing leaves fewer gaps for a card to land in, but holds up other pads.
        retries = b"\x03" if is_only_pad else b"\x01"
        self._frames = (
            _frame(b"\x14\x01\0\x01"),  # SAMConfiguration: normal mode
            _frame(b"\x12\0"),  # SetParameters: no RATS, which would lengthen a phone's listing
            _frame(b"\x32\x05\0\x01" + retries),  # RFConfiguration: by default they never end
            _frame(b"\x32\x01\0"),  # RFConfiguration: field off
            _frame(b"\x4a\x02\0"),  # InListPassiveTarget: up to two of type A; turns the field on
        )
        self._spi = spi
        self._select = select
        self._select_pause_us = select_pause_us  # some boards miss a byte that comes sooner
        self._command = _SET_UP  # under way, or the next to send
        self._sent = self._acknowledged = False
        self._deadline = self.due

    def switch_on(self) -> bool:
        """Only poll() can tell whether the chip is there."""
        self._sent, self.due = False, ticks_us()
        return True

    def switch_off(self) -> None:
        """Waits until it is done, so that another pad's field may come on."""
        self._send(_FIELD_OFF)  # a new command ends the one under way
        if self._command >= _FIELD_OFF:
            self._command = _LIST if self._await_reply() else _SET_UP
        self.due = ticks_add(ticks_us(), _TAG_RESET_US)

    def restart(self) -> None:
        self._command = _SET_UP

    def poll(self) -> int:
        command = self._command
        if not self._sent:
            self._send(command)
            return reader.SEARCHING
        start = self._receive()
        if start == _BUSY:
            return reader.SEARCHING
        self._sent = False
        # A reply's code is its command's plus one.
        if start == _LOST or _reply[start] != _flipped(self._frames[command][7]) + 1:
            self._command = _SET_UP
            return reader.DEAD
        if command != _LIST:
            self._command += 1
            if command == _FIELD_OFF:
                self.due = ticks_add(ticks_us(), _TAG_RESET_US)
            return reader.SEARCHING
        if not _reply[start + 1]:
            return reader.EMPTY
        self._command = _FIELD_OFF
        return self._identify(_reply[start + 1], start + 6)

    def _identify(self, count: int, first: int) -> int:
        """Each tag is listed as its number, ATQA, SAK and UID length (here `first`), and UID."""
        self.stacked = count > 1
        if self.stacked:
            second = first + _reply[first] + 5
            if self._is_resting(first):
                first = second
            elif not self._is_resting(second):
                return reader.SEVERAL
        self._take_key(first)
        return reader.TAG

    def _is_resting(self, start: int) -> bool:
        self._take_key(start)
        return self.key == self.resting

    def _take_key(self, start: int) -> None:
        start = min(start, _REPLY_BYTES - KEY_BYTES)  # whatever lengths the reply claims
        size = self.key[0] = min(_reply[start], KEY_BYTES - 1)
        self.sak = _reply[start - 1] | (reader.SAK_MORE if size < _reply[start] else 0)
        for index in range(1, KEY_BYTES):
            self.key[index] = _reply[start + index] if index <= size else 0

    def _exchange(self, request: bytes, reply: bytearray) -> None:
        self._select(0)
        sleep_us(self._select_pause_us)
        self._spi.write_readinto(request, reply)
        self._select(1)

    def _send(self, command: int) -> None:
        self._select(0)
        # It starts asleep, and wakes while it is selected.
        sleep_us(self._select_pause_us + _WAKE_US * (command == _SET_UP))
        self._spi.write(self._frames[command])
        self._select(1)
        self._sent, self._acknowledged = True, False
        self.due = ticks_add(ticks_us(), _PAUSE_US)
        self._deadline = ticks_add(self.due, _ACK_DEADLINE_US)

    def _await_reply(self) -> bool:
        start = _BUSY
        while start == _BUSY:
            sleep_us(_PAUSE_US)
            start = self._receive()
        return start != _LOST

    def _receive(self) -> int:
        """Where the reply's code stands in `_reply`, once it is whole."""
        now = ticks_us()
        self.due = ticks_add(now, _RETRY_US)
        self._exchange(_READ_STATUS, _status)
        if not _status[1] & 0x80:
            return _LOST if ticks_diff(now, self._deadline) > 0 else _BUSY
        if self._acknowledged:
            self._exchange(_READ_REPLY, _reply)
            return _unpack_reply()
        self._exchange(_READ_ACK, _ack)
        self._acknowledged = True
        self.due, self._deadline = ticks_add(now, _PAUSE_US), ticks_add(now, _REPLY_DEADLINE_US)
        return _BUSY if _ACK in _ack else _LOST


def _unpack_reply() -> int:
    """Checks the frame in `_reply`, and turns its bits round."""
    start = 1
    while start < 4 and not _reply[start]:  # the preamble's length may vary
        start += 1
    size = _flipped(_reply[start + 1])
    end = start + size + 4
    if _reply[start] != 255 or size + _flipped(_reply[start + 2]) != 256 or end > len(_reply):
        return _LOST
    total = 0
    for index in range(start + 3, end):
        _reply[index] = byte = _flipped(_reply[index])
        total += byte
    return _LOST if total & 255 or _reply[start + 3] != 0xD5 else start + 4
