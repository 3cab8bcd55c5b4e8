"""Checks that the parts fit their enclosure, before anyone spends hours printing it."""

from collections.abc import Iterator
from itertools import combinations

from crewtable.errors import CrewtableError
from crewtable_hardware.layout import Body, Unit

Extent = tuple[tuple[float, float], ...]  # from and to, along x, y and z
TOLERANCE = 1e-6


def _extent(body: Body, margin: float) -> Extent:
    width, length, height = body.size
    across = body.x - width / 2 - margin, body.x + width / 2 + margin
    along = body.y - length / 2 - margin, body.y + length / 2 + margin
    return across, along, (body.z, body.z + height)


def _overlap(one: Extent, other: Extent) -> bool:
    spans = zip(one, other, strict=True)
    return all(min(a[1], b[1]) - max(a[0], b[0]) > TOLERANCE for a, b in spans)


def _within(inner: Extent, outer: Extent) -> bool:
    spans = zip(inner, outer, strict=True)
    return all(b[0] - TOLERANCE <= a[0] and a[1] <= b[1] + TOLERANCE for a, b in spans)


def misfits(unit: Unit) -> Iterator[str]:
    sizes, wall = unit.sizes, unit.sizes.wall
    room = (wall, unit.width - wall), (wall, unit.length - wall), (0, unit.height)
    held = sizes.clearance + sizes.rib
    taken = {b.name: _extent(b, 0 if b.mount == "loose" else held) for b in unit.bodies}
    posts = [
        _extent(Body("post", x, y, 0, (sizes.post, sizes.post, unit.height), "loose"), 0)
        for x, y in unit.posts
    ]
    for name, extent in taken.items():
        if not _within(extent, room):
            yield f"{name}: no room inside the walls"
        if any(_overlap(extent, post) for post in posts):
            yield f"{name}: in the way of a screw post"
    for one, other in combinations(taken, 2):
        if _overlap(taken[one], taken[other]):
            yield f"{one}: in the way of the {other}"
    for antenna in unit.antennas:
        size = antenna.width, antenna.length, unit.height
        field = _extent(Body("field", antenna.x, antenna.y, 0, size, "loose"), sizes.antenna_gap)
        for name, extent in taken.items():
            if name != "reader" and _overlap(field, extent):
                yield f"{name}: within {sizes.antenna_gap:g} mm of the antenna"


def assert_fits(unit: Unit) -> None:
    if found := list(misfits(unit)):
        fix = "Correct dimensions.py, or make room in layout.py."
        heading = f"The parts do not fit the {unit.name} enclosure. {fix}"
        raise CrewtableError("\n  ".join([heading, *found]))
