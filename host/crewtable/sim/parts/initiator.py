"""The reader's side of type A activation, which a PN532 runs by itself.

Each function yields the times that it spends on the air.
"""

from collections.abc import Generator
from typing import NamedTuple

from crewtable.sim.clock import Clock
from crewtable.sim.parts.air import (
    REPLY_DELAY_US,
    REQA,
    SELECT_ALL_BITS,
    SELECT_CODES,
    TURNAROUND_US,
    UID_GOES_ON,
    Frame,
    Reply,
    low_bits,
    with_bcc,
    with_crc,
)
from crewtable.sim.parts.antenna import Antenna


class Target(NamedTuple):
    atqa: int
    sak: int
    uid: bytes


def exchange(antenna: Antenna, clock: Clock, frame: Frame) -> Generator[float, None, Reply | None]:
    start_us = clock.now_us
    yield frame.reader_us
    reply = antenna.exchange(frame, start_us)
    if not reply:
        return None
    yield REPLY_DELAY_US + reply.frame.tag_us + TURNAROUND_US
    return None if reply.parity_error else reply


def activate(antenna: Antenna, clock: Clock) -> Generator[float, None, Target | None]:
    """Selects one of the idle tags."""
    atqa = yield from exchange(antenna, clock, REQA)
    if not atqa or atqa.frame.bits != 16:
        return None
    uid = b""
    for code in SELECT_CODES:
        level = yield from _single_out(antenna, clock, code)
        if not level:
            return None
        select = Frame.of(with_crc(bytes([code, SELECT_ALL_BITS]) + level))
        reply = yield from exchange(antenna, clock, select)
        if not reply or not (sak := reply.frame.payload):
            return None
        if not sak[0] & UID_GOES_ON:
            return Target(atqa.frame.value, sak[0], uid + level[:4])
        uid += level[1:4]
    return None


def _single_out(antenna: Antenna, clock: Clock, code: int) -> Generator[float, None, bytes | None]:
    """One cascade level's five bytes. At each collision it follows the tags that sent a 1."""
    value = known = 0
    while known <= 32:
        count = (2 + known // 8) << 4 | known % 8
        frame = Frame(code | count << 8 | value << 16, 16 + known)
        reply = yield from exchange(antenna, clock, frame)
        if not reply or reply.frame.bits != 40 - known:
            return None
        value |= reply.frame.value << known
        if reply.collision is None:
            level = Frame(value, 40).data
            return level if level == with_bcc(level[:4]) else None
        known += reply.collision + 1
        value = low_bits(value, known)
    return None
