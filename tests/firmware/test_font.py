"""The font has the letters of Western European names."""

from crewtable.firmware import font


def test_the_font_has_every_western_european_letter():
    latin_1 = filter(str.isalpha, map(chr, range(256)))
    assert {*latin_1, *"ŒœŠšŽžŸ←´"} - set(font.glyphs()) == set()
