"""The screen as 8 rows of 21 characters. It sends only what changed, a slice at a time."""

from crewtable_core import fields
from crewtable_device.drivers.ssd1306 import Ssd1306

COLUMNS = 21
ROWS = 8
BODY_ROWS = 6  # between the title and the keys
_GLYPH_WIDTH = 6
_SLICE_COLUMNS = 7  # about 1.2 ms on the bus, where a whole frame takes 24
_SLICES_A_ROW = 3
_FONT = "/crewtable_device/font.bin"


def pad(text: str, width: int) -> str:
    return text + " " * (width - len(text))


def wrap(text: str, width: int = COLUMNS) -> "list[str]":
    lines = []
    for paragraph in text.split("\n"):
        while len(paragraph) > width:
            space = paragraph.rfind(" ", 0, width + 1)
            lines.append(paragraph[: space if space > 0 else width])
            paragraph = paragraph[space + 1 if space > 0 else width :]
        lines.append(paragraph)
    return lines


class Screen:
    def __init__(self, oled: Ssd1306) -> None:
        self._oled = oled
        with open(_FONT, "rb") as font:
            characters, self._glyphs = fields.unpack(font.read())
        self._characters = characters.decode()
        self._rows = [" " * COLUMNS] * ROWS
        self._inverted = 0  # a bit for each row
        self._unsent = 0  # a bit for each slice
        self.working = False
        self.revive()

    def revive(self) -> None:
        """Slow, and slower on a stuck bus, so call it only where the table may stall."""
        if not self.working:
            try:
                self._oled.start()
            except OSError:
                return
            self.working = True
            self._unsent = (1 << ROWS * _SLICES_A_ROW) - 1

    def show(self, rows: "list[str]", inverted: int) -> None:
        for row in range(ROWS):
            old, new = self._rows[row], pad(rows[row], COLUMNS)
            if len(new) > COLUMNS:
                new = new[: COLUMNS - 1] + "…"
            flipped = (inverted ^ self._inverted) >> row & 1
            if flipped or new != old:
                self._rows[row] = new
                for part in range(_SLICES_A_ROW):
                    start, end = part * _SLICE_COLUMNS, (part + 1) * _SLICE_COLUMNS
                    if flipped or new[start:end] != old[start:end]:
                        self._unsent |= 1 << row * _SLICES_A_ROW + part
        self._inverted = inverted

    def step(self) -> bool:
        """Sends one slice. False if none was waiting."""
        if not self._unsent or not self.working:
            return False
        index = 0
        while not self._unsent >> index & 1:
            index += 1
        self._unsent ^= 1 << index
        row, start = index // _SLICES_A_ROW, index % _SLICES_A_ROW * _SLICE_COLUMNS
        # The font has every glyph twice: plain, then inverted.
        half = len(self._glyphs) // 2 * (self._inverted >> row & 1)
        data = b""
        for character in self._rows[row][start : start + _SLICE_COLUMNS]:
            offset = half + _GLYPH_WIDTH * max(0, self._characters.find(character))
            data += self._glyphs[offset : offset + _GLYPH_WIDTH]
        try:
            self._oled.write(row, 1 + start * _GLYPH_WIDTH, data)
        except OSError:
            self.working = False
        return True
