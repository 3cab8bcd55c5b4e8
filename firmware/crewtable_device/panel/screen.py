"""The screen as 8 rows of 21 characters. It sends only what changed, a slice at a time."""

from framebuf import MONO_VLSB, FrameBuffer

from crewtable_core import fields
from crewtable_device.drivers.ssd1306 import HEAD_BYTES, Ssd1306

COLUMNS = 21
ROWS = 8
BODY_ROWS = 6  # between the title and the keys
_GLYPH_WIDTH = 6
_GLYPH_HEIGHT = 8
_NO_KEY = -1  # no colour is transparent
_SLICE_COLUMNS = 7  # about 1.2 ms on the bus, where a whole frame takes 24
_SLICES_A_ROW = 3
_SLICES = ROWS * _SLICES_A_ROW
_EVERYTHING = (2 << _SLICES) - 1  # a bit for each slice, and one to switch the screen on
_RESEND_TICKS = 200
_FONT = "/crewtable_device/font.bin"


def pad(text: str, width: int) -> str:
    return text + " " * (width - len(text))


def fill(lines: "list[str]", rows: int) -> "list[str]":
    """Exactly that many rows."""
    return (lines + [""] * rows)[:rows]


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
            characters, glyphs = fields.unpack(font.read())
        # The glyphs stand one below the other, so that a strip's edges crop all but one of them.
        height = len(glyphs) // _GLYPH_WIDTH * _GLYPH_HEIGHT
        self._font = FrameBuffer(bytearray(glyphs), _GLYPH_WIDTH, height, MONO_VLSB)
        self._inverse = FrameBuffer(bytearray(b"\1\0"), 2, 1, MONO_VLSB)  # a palette
        self._characters = characters.decode()
        self._rows = [" " * COLUMNS] * ROWS
        self._inverted = 0  # a bit for each row
        # The outer strips take in the margin, a column at each side.
        width = _SLICE_COLUMNS * _GLYPH_WIDTH
        self._strips = (
            oled.strip(0, width + 1),
            oled.strip(1 + width, width),
            oled.strip(1 + 2 * width, width + 1),
        )
        self._canvases = [
            FrameBuffer(
                memoryview(each)[HEAD_BYTES + (part == 0) :], width, _GLYPH_HEIGHT, MONO_VLSB
            )
            for part, each in enumerate(self._strips)
        ]
        self._unsent = _EVERYTHING
        self._ticks = _SLICES
        self.working = oled.set_up()

    def turn(self, is_turned: bool) -> None:
        if is_turned != self._oled.is_turned:
            self._oled.is_turned = is_turned
            self.working, self._unsent = self._oled.set_up(), _EVERYTHING

    def tick(self) -> None:
        """Sends everything again, over and over: a screen that browned out gives no sign of it."""
        self._ticks = ticks = (self._ticks + 1) % _RESEND_TICKS
        if not ticks:
            self.working = self._oled.set_up()
        if ticks <= _SLICES:
            self._unsent |= 1 << ticks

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

    def show_at_once(self, rows: "list[str]", inverted: int) -> None:
        """For when the loop is not running."""
        self.show(fill(rows, ROWS), inverted)
        while self.step():
            pass

    def step(self) -> bool:
        """Sends one slice. False if none was waiting."""
        if not self._unsent or not self.working:
            return False
        index = 0
        while not self._unsent >> index & 1:
            index += 1
        self._unsent ^= 1 << index
        if index == _SLICES:
            self.working = self._oled.switch_on()
        else:
            row = index // _SLICES_A_ROW
            self.working = self._oled.write(row, self._render(row, index % _SLICES_A_ROW))
        return True

    def _render(self, row: int, part: int) -> bytearray:
        text, canvas = self._rows[row], self._canvases[part]
        palette = self._inverse if self._inverted >> row & 1 else None
        for place in range(_SLICE_COLUMNS):
            glyph = max(0, self._characters.find(text[part * _SLICE_COLUMNS + place]))
            canvas.blit(self._font, place * _GLYPH_WIDTH, -glyph * _GLYPH_HEIGHT, _NO_KEY, palette)
        return self._strips[part]
