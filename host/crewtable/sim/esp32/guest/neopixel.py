"""The `neopixel` module that the ESP32 port has frozen in."""

from .machine import Pin, bitstream


class NeoPixel:
    ORDER = (1, 0, 2, 3)

    def __init__(self, pin: Pin, n: int, bpp: int = 3, timing: int = 1) -> None:
        self.pin = pin
        self.n = n
        self.bpp = bpp
        self.buf = bytearray(n * bpp)
        self.timing = (400, 850, 800, 450) if timing else (800, 1700, 1600, 900)
        pin.init(Pin.OUT)

    def __len__(self) -> int:
        return self.n

    def __setitem__(self, index: int, colour: "tuple[int, ...]") -> None:
        for channel in range(self.bpp):
            self.buf[index * self.bpp + self.ORDER[channel]] = colour[channel]

    def __getitem__(self, index: int) -> "tuple[int, ...]":
        return tuple(self.buf[index * self.bpp + place] for place in self.ORDER[: self.bpp])

    def fill(self, colour: "tuple[int, ...]") -> None:
        for index in range(self.n):
            self[index] = colour

    def write(self) -> None:
        bitstream(self.pin, 0, self.timing, self.buf)
