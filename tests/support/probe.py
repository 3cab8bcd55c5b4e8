"""Plain drivers for poking at the simulated readers, with the data sheets' own numbers."""

from typing import NamedTuple

from crewtable.profile import load_profile
from crewtable.sim.board import Board
from crewtable.sim.parts.air import with_crc
from crewtable.sim.timing import Timing

UID = bytes.fromhex("04A3C6CAE26180")
OTHER_UID = bytes.fromhex("04112233445566")
CLASSIC_UID = bytes.fromhex("DEADBEEF")

COMMAND, IRQ, DIV_IRQ, ERROR, STATUS2, FIFO, LEVEL = 0x01, 0x04, 0x05, 0x06, 0x08, 0x09, 0x0A
CONTROL, FRAMING, COLL, TX_CONTROL, TX_ASK, RELOAD, VERSION = 0xC, 0xD, 0xE, 0x14, 0x15, 0x2D, 0x37
TIMER_IRQ, IDLE_IRQ, RX_IRQ, TX_IRQ = 0x01, 0x10, 0x20, 0x40
PARITY_ERR, CRC_ERR, COLL_ERR = 0x02, 0x04, 0x08
ATQA = b"\x44\x00"


def make_board(reader="rc522", seed=0, hz=1_000_000, **timing):
    profile = load_profile("table")
    pads = tuple(pad.model_copy(update={"reader": reader}) for pad in profile.pads)
    board = Board(profile.model_copy(update={"pads": pads}), Timing(**timing), seed)
    board.clock.advance(100_000)
    board.spi_init(18, 23, 19, hz, 0, 0, reader == "pn532")
    for pad in pads:
        board.pin_init(pad.cs, "out", None, 1)
    return board


def instant_board():
    """Its calls take almost no time, so that the chip's own timing shows."""
    return make_board(spi_call_us=0, spi_read_extra_us=0, pin_call_us=0, hz=10_000_000)


class Answer(NamedTuple):
    data: bytes
    error: int = 0
    last_bits: int = 0


class Probe:
    def __init__(self, board, pad=0):
        self.board = board
        self.clock = board.clock
        self.pad = board.pads[pad]
        self.cs = board.profile.pads[pad].cs

    def cycle(self, *data):
        self.board.pin_write(self.cs, 0)
        reply = self.board.spi_transfer(bytes(data))
        self.board.pin_write(self.cs, 1)
        return reply[1:]


class Rc522Probe(Probe):
    def read(self, register):
        return self.burst(register)[0]

    def burst(self, *registers):
        return self.cycle(*(0x80 | register << 1 for register in registers), 0)

    def write(self, register, *values):
        self.cycle(register << 1, *values)

    def start(self, *tags):
        """Sets a timeout of 500 us, and warms the field."""
        for tag in tags:
            self.pad.place(tag)
        for register, value in {0x2A: 0x80, 0x2B: 0xA9, RELOAD: 19, TX_ASK: 0x40}.items():
            self.write(register, value)
        self.write(TX_CONTROL, 0x83)
        self.clock.advance(5000)
        return self

    def send(self, data, framing=0):
        self.write(COMMAND, 0)
        self.write(IRQ, 0x7F)
        self.write(LEVEL, 0x80)
        self.write(FIFO, *data)
        self.write(COMMAND, 0x0C)
        self.write(FRAMING, 0x80 | framing)

    def time_until(self, flags):
        start_us = self.clock.now_us
        while not self.read(IRQ) & flags:
            assert self.clock.now_us - start_us < 30_000, "the flag never came"
        return self.clock.now_us - start_us

    def answer(self):
        self.time_until(RX_IRQ | TIMER_IRQ)
        irq, error, level, control = self.burst(IRQ, ERROR, LEVEL, CONTROL)
        return Answer(self.burst(*[FIFO] * level), error, control & 7) if irq & RX_IRQ else None

    def ask(self, data, framing=0):
        self.send(data, framing)
        return self.answer()

    def reqa(self):
        return self.ask(b"\x26", 7)

    def wupa(self):
        return self.ask(b"\x52", 7)

    def command(self, *data):
        return self.ask(with_crc(bytes(data)))

    def select(self):
        """The UID of the only ready tag."""
        uid = b""
        for code in (0x93, 0x95, 0x97):
            level = self.ask([code, 0x20]).data
            if not self.command(code, 0x70, *level).data[0] & 4:
                return uid + level[:4]
            uid += level[1:4]
        raise AssertionError("the UID never ended")
