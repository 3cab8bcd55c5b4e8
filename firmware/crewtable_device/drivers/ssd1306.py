"""A 128x64 SSD1306 or SSD1309 OLED over I2C, written a few columns of one page at a time."""

from machine import I2C

WIDTH = 128
PAGES = 8

# Off; clock; 64 rows; no offset; line 0; charge pump; page addressing; turned upright;
# COM pins; contrast; precharge; VCOMH; follow RAM; not inverted.
_SET_UP = (
    b"\0\xae\xd5\x80\xa8\x3f\xd3\0\x40\x8d\x14\x20\x02\xa1\xc8"
    b"\xda\x12\x81\x8f\xd9\xf1\xdb\x30\xa4\xa6"
)
_ON = b"\0\xaf"


class Ssd1306:
    def __init__(self, i2c: I2C, address: int) -> None:
        self._i2c = i2c
        self._address = address

    def start(self) -> None:
        self._i2c.writeto(self._address, _SET_UP)
        for page in range(PAGES):
            self.write(page, 0, bytes(WIDTH))
        self._i2c.writeto(self._address, _ON)

    def write(self, page: int, column: int, data: bytes) -> None:
        # 0x80 marks one command with more to follow, so place and data share a transaction.
        place = bytes((0x80, 0xB0 | page, 0x80, column & 15, 0x80, 0x10 | column >> 4, 0x40))
        self._i2c.writeto(self._address, place + data)
