"""Writes a unit's layout as the parameters of enclosure.scad."""

import json

from crewtable_hardware.fit import assert_fits
from crewtable_hardware.layout import Unit


def _literal(value: object) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_literal, value))}]"
    return f"{round(value, 2):g}" if isinstance(value, float) else json.dumps(value)


def scad_source(unit: Unit) -> str:
    assert_fits(unit)
    sizes = ("wall", "top", "base", "clearance", "rib", "post")
    lists = ("posts", "holes", "outlines", "dots", "labels", "bodies", "openings")
    lines = [
        "// Made by `make hardware`, which has checked that the parts fit.",
        'part = "picture"; // [picture, shell, base]',
        f"inside_height = {_literal(unit.height)};",
        f"outside = {_literal((unit.width, unit.length))};",
        *(f"{name} = {_literal(getattr(unit.sizes, name))};" for name in sizes),
    ]
    for name in lists:
        lines += [f"{name} = [", *(f"  {_literal(row)}," for row in getattr(unit, name)), "];"]
    return "\n".join([*lines, "include <../../enclosure.scad>", ""])
