from dataclasses import replace
from xml.etree.ElementTree import fromstring

import pytest

from crewtable.errors import CrewtableError
from crewtable.profile import load_profile
from crewtable_hardware.design import design
from crewtable_hardware.dimensions import SIZES
from crewtable_hardware.fit import misfits
from crewtable_hardware.layout import LEGEND, units
from crewtable_hardware.paper import pages
from crewtable_hardware.scad import scad_source


def test_every_module_has_a_place_and_fits_there(profile):
    found = units(profile)
    assert [misfit for unit in found for misfit in misfits(unit)] == []
    modules = [p for p in design(profile).parts if p.place != "main board" and p.kind.prefix != "C"]
    assert sum(len(unit.bodies) for unit in found) == len(modules) + 1
    assert max(max(unit.width, unit.length) for unit in found) <= 210  # a common print bed


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"screen": (90, 43.5, 9)}, "screen: no room inside the walls"),
        ({"screen": (72, 52, 9)}, "screen: in the way of a screw post"),
        ({"unit_height": 25}, "main board: in the way of the piezo"),
        ({"antenna_gap": 30}, "middle menu button: within 30 mm of the antenna"),
    ],
)
def test_a_part_that_does_not_fit_stops_the_enclosure(change, expected):
    (box,) = units(load_profile("box"), replace(SIZES, **change))
    with pytest.raises(CrewtableError, match=expected):
        scad_source(box)


def test_each_meaning_is_written_beside_its_led(profile):
    unit = units(profile)[-1]
    rows = {label.text: label.y for label in unit.labels}
    leds = sorted({hole.y for hole in unit.holes if hole.width == SIZES.led_hole})
    along_the_strip = [rows[LEGEND[role]] for role in profile.lights.each_seat]
    assert along_the_strip in (leds, leds[::-1])
    assert rows["highest"] > rows["lowest"]


def test_the_soft_keys_lie_in_order_under_the_screens_thirds(profile):
    bodies = {body.name: body for body in units(profile)[0].bodies}
    screen, third = bodies["screen"], SIZES.screen_window[0] / 3
    for step, key in enumerate(("left", "middle", "right"), -1):
        button = bodies[f"{key} menu button"]
        assert button.x == pytest.approx(screen.x + step * third, abs=2)
        assert 0 < screen.y - button.y < 35


def test_pages_are_true_size_with_a_mat_for_every_seat(profile):
    texts = []
    for name, svg in pages(units(profile)).items():
        page = fromstring(svg)
        size = page.get("width"), page.get("height"), page.get("viewBox")
        assert size == ("210mm", "297mm", "0 0 210 297")
        texts += list(page.itertext()) if name != "jigs" else []
    assert {str(seat) for seat in profile.lights.seat_order} <= set(texts)
    assert texts.count("highest") == max(1, len(profile.pads) - 1)


def test_a_jig_centres_the_sticker_so_that_a_turned_card_looks_the_same():
    page = fromstring(pages(units(load_profile("box")))["jigs"])
    holes = [(float(c.get("cx")), -float(c.get("cy"))) for c in page.iterfind(".//{*}circle")]
    assert holes == [(56 / 2, 87 / 2), (63 / 2, 88 / 2), (44 / 2, 68 / 2)]
