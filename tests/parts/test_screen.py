from random import Random

import pytest

from crewtable.sim.parts.sh1106 import Sh1106
from crewtable.sim.parts.ssd1306 import Oled


def command(oled, text):
    oled.receive(b"\0" + bytes.fromhex(text))


def lit(oled):
    return {(x, y) for y, row in enumerate(oled.pixels()) for x, on in enumerate(row) if on}


@pytest.fixture
def oled():
    oled = Oled(0x3C, Random(0))
    command(oled, "8D14 AF A1 C8 2000")
    oled.receive(b"\x40" + bytes(1024))
    return oled


@pytest.mark.parametrize(("set_up", "shows"), [("AF", False), ("8D14", False), ("8D14AF", True)])
def test_it_shows_noise_once_it_is_on_and_pumped(set_up, shows):
    oled = Oled(0x3C, Random(0))
    command(oled, set_up)
    assert (len(lit(oled)) > 3000) == shows


@pytest.mark.parametrize(
    ("addressing", "pixels"),
    [
        ("2000 210A0B 220203", {(10, 16), (11, 17), (10, 26)}),
        ("2001 210A0B 220203", {(10, 16), (10, 25), (11, 18)}),
        ("2002 B2 0E 17", {(127, 17), (126, 18)}),
        ("2002 210A0B 220203", {(0, 0), (1, 1), (2, 2)}),
        ("2000 B2 0E 17", {(0, 0), (1, 1), (2, 2)}),
    ],
)
def test_each_addressing_mode_obeys_its_own_commands(oled, addressing, pixels):
    command(oled, addressing)
    oled.receive(b"\x40\x01\x02\x04")
    assert lit(oled) == pixels


def test_arguments_may_come_in_separate_writes(oled):
    for byte in (0x81, 0xAE):
        oled.receive(bytes([0x80, byte]))
    oled.receive(b"\x80\xe3\x40\x80")
    assert (oled.contrast, oled.ram[0][0], lit(oled)) == (0xAE, 0x80, {(0, 7)})


@pytest.mark.parametrize(
    ("look", "pixel"), [("A0", (127, 1)), ("C0", (0, 62)), ("41", (0, 0)), ("D301", (0, 0))]
)
def test_the_picture_can_be_turned_and_shifted(oled, look, pixel):
    command(oled, look)
    oled.receive(b"\x40\x02")
    assert lit(oled) == {pixel}


def test_a_column_remap_leaves_the_stored_picture_in_place(oled):
    oled.receive(b"\x40\x01")
    command(oled, "A0")
    assert lit(oled) == {(0, 0)}


@pytest.mark.parametrize(("look", "count"), [("A7", 8192), ("A5", 8192), ("A5 A81F", 4096)])
def test_whole_screen_effects(oled, look, count):
    command(oled, look)
    assert len(lit(oled)) == count


def test_every_write_is_announced_but_only_a_change_is_counted(oled):
    counts, before = [], oled.changes
    oled.on_write.append(lambda: counts.append(oled.changes - before))
    for data in (b"\x40\x00", b"\x00\x21\x00\x7f", b"\x40\x01", b"\x00\xae"):
        oled.receive(data)
    assert counts == [0, 0, 1, 2]


def test_an_sh1106_shows_its_middle_columns_and_has_no_addressing_modes():
    oled = Sh1106(0x3C, Random(0))
    command(oled, "AF A1 C8")
    for page in range(8):
        command(oled, f"B{page} 00 10")
        oled.receive(b"\x40" + bytes(132))
    command(oled, "B1 2001 18")  # the 01 sets the column, here to 129
    oled.receive(b"\x40" + b"\1" * 9)
    assert lit(oled) == {(127, 8)}
    command(oled, "A0")
    assert lit(oled) == {(0, 8)}
