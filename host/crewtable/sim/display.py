"""Reads the virtual table's screen back from its pixels, as a player would."""

from functools import cache

from crewtable.firmware import font
from crewtable.sim.parts.ssd1306 import Oled

COLUMNS = 21
UNREADABLE = "�"


@cache
def _characters() -> dict[bytes, str]:
    plain = {columns: character for character, columns in font.glyphs().items()}
    return plain | {font.inverted(columns): character for columns, character in plain.items()}


def read_rows(oled: Oled) -> list[str]:
    if not oled.lit:
        return [" " * COLUMNS] * len(oled.ram)
    starts = range(1, 1 + COLUMNS * font.WIDTH, font.WIDTH)
    known = _characters()
    return [
        "".join(known.get(page[start : start + font.WIDTH], UNREADABLE) for start in starts)
        for page in map(bytes, oled.pages)
    ]


def inverted_rows(oled: Oled) -> list[int]:
    """The gap after a row's first character is lit only if the row is inverted."""
    return [row for row, page in enumerate(oled.pages) if oled.lit and page[font.WIDTH]]


def css_colour(led: tuple[int, int, int]) -> str:
    """A lit LED as the eye sees it: at full brightness, however far it is dimmed."""
    return "#" + bytes(255 * channel // max(led) for channel in led).hex()
