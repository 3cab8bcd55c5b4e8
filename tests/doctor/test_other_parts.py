"""Parts that are sold in place of ours: the doctor names the setting, and with it they pass."""

import re
import tomllib

import pytest

from crewtable.profile import Profile, load_profile
from crewtable.sim.board import Board
from crewtable.sim.parts import faults


def troubles(findings):
    return [finding for finding in findings if finding.status in ("failed", "warning")]


def changed(name, settings):
    """`settings` is TOML, and a key outside any section is the first pad's."""
    values = load_profile(name).model_dump()
    for key, value in tomllib.loads(settings).items():
        if isinstance(value, dict):
            values[key] |= value
        else:
            values["pads"][0][key] = value
    return Profile.model_validate(values)


def advice(findings):
    fixes = " ".join(finding.fix for finding in troubles(findings))
    found = re.findall(r"`(\w+ = \S+)` (?:under (\[\w+\])|in this pad's entry)", fixes)
    return "\n".join(f"{section}\n{line}".strip() for line, section in found)


@pytest.mark.parametrize(
    ("flashed", "built"),
    [
        ("", '[screen]\ncontroller = "sh1106"\n[lights]\ncolour_order = "GRBW"'),
        ("", '[lights]\ncolour_order = "RGBW"'),
        (
            '[screen]\ncontroller = "sh1106"\n[lights]\ncolour_order = "GRBW"',
            '[screen]\ncontroller = "ssd1306"\n[lights]\ncolour_order = "GRB"',
        ),
    ],
)
def test_the_screen_and_strip_are_recognised_by_eye(
    make_table, examined, builder, monkeypatch, flashed, built
):
    as_built = changed("box", built)
    monkeypatch.setattr("crewtable.sim.table.Board", lambda _, *rest: Board(as_built, *rest))
    box = make_table(changed("box", flashed), enrolled=False)
    assert advice(examined(box, builder(box, ()))) == built
    box = make_table(as_built, enrolled=False)
    assert troubles(examined(box, builder(box, ()))) == []


@pytest.mark.parametrize(
    ("fault", "value", "setting"),
    [
        (faults.slow_select, 300, "select_pause_us = 500"),
        (faults.slow_select, 1500, "select_pause_us = 2000"),
        (faults.long_cable, 100_000, "[spi]\nhz = 100_000"),
    ],
)
def test_a_pn532_reads_cards_with_the_setting_that_is_found(
    make_table, examined, fault, value, setting
):
    box = make_table("box-pn532")
    fault(box.board, 0, value)
    assert advice(examined(box)) == setting
    box = make_table(changed("box-pn532", setting))
    fault(box.board, 0, value)
    box.restart()
    assert box.centre.tap("a stranger") and box.screen.shows("Unknown tag")
    assert troubles(examined(box)) == []


def test_a_reader_that_reads_no_stickers_is_told_its_parts(make_table, examined, builder):
    box = make_table("box", enrolled=False)
    faults.weak_inductors(box.board, 0)
    faults.no_mixed_bursts(box.board, 0)
    findings = examined(box, builder(box, ("card",)))
    (found,) = troubles(findings)
    assert found.code == "no_tag" and "L1 and L2" in found.fix and "C4 and C5" in found.fix
    assert any("one register at a time" in finding.text for finding in findings)
