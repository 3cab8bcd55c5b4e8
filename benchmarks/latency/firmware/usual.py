"""An RC522 driver of the usual kind: it blocks, and moves one register with each SPI call."""

from time import sleep_ms

from machine import SPI, Pin

COMMAND, COM_IRQ, DIV_IRQ, ERROR, FIFO, FIFO_LEVEL, BIT_FRAMING = 1, 4, 5, 6, 9, 10, 13
CRC_HIGH, CRC_LOW = 0x21, 0x22
IDLE, CALCULATE_CRC, TRANSCEIVE = 0, 3, 12
RECEIVED, TIMED_OUT, CRC_DONE = 0x20, 0x01, 0x04
# A timeout of 31 ticks of 0.5 ms; 100 % ASK; CRC_A; the field on for good.
SETTINGS = ((0x2A, 0x8D), (0x2B, 0x3E), (0x2D, 30), (0x15, 0x40), (0x11, 0x3D), (0x14, 0x83))


class Reader:
    def __init__(self, spi, cs):
        self.spi = spi
        self.select = Pin(cs)
        self.answer = bytearray(2)
        for register, value in SETTINGS:
            self.write(register, value)

    def write(self, register, value):
        self.select(0)
        self.spi.write(bytes((register << 1, value)))
        self.select(1)

    def read(self, register):
        self.select(0)
        self.spi.write_readinto(bytes((register << 1 | 0x80, 0)), self.answer)
        self.select(1)
        return self.answer[1]

    def load(self, frame):
        self.write(COMMAND, IDLE)
        self.write(FIFO_LEVEL, 0x80)
        for byte in frame:
            self.write(FIFO, byte)

    def with_crc(self, frame):
        self.load(frame)
        self.write(DIV_IRQ, CRC_DONE)
        self.write(COMMAND, CALCULATE_CRC)
        while not self.read(DIV_IRQ) & CRC_DONE:
            pass
        return frame + [self.read(CRC_LOW), self.read(CRC_HIGH)]

    def exchange(self, frame, last_bits=0):
        self.load(frame)
        self.write(COM_IRQ, 0x7F)
        self.write(COMMAND, TRANSCEIVE)
        self.write(BIT_FRAMING, 0x80 | last_bits)
        flags = 0
        while not flags & (RECEIVED | TIMED_OUT):
            flags = self.read(COM_IRQ)
        if not flags & RECEIVED or self.read(ERROR) & 0x1B:
            return []
        return [self.read(FIFO) for _ in range(self.read(FIFO_LEVEL))]

    def read_uid(self):
        if not self.exchange([0x26], 7):
            return None
        uid = []
        for level in (0x93, 0x95):
            part = self.exchange([level, 0x20])
            sak = len(part) == 5 and self.exchange(self.with_crc([level, 0x70] + part))
            if not sak:
                return None
            if not sak[0] & 0x04:
                return uid + part[:4]
            uid += part[1:4]
        return None


def open_readers(bus, cs_pins):
    Pin(bus["reset"], Pin.OUT, value=1)
    sleep_ms(50)
    spi = SPI(2, bus["hz"], sck=Pin(bus["sck"]), mosi=Pin(bus["mosi"]), miso=Pin(bus["miso"]))
    return [Reader(spi, cs) for cs in cs_pins]
