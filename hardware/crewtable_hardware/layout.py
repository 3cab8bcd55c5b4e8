"""Where everything sits on a seat pad, the centre unit and the box.

The printed enclosure and the paper mat are both drawn from this. Seen from above by the player,
x runs to the right and y away from them, from the near left corner; z rises from the floor inside.
"""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from crewtable.profile import LightRole, Pad, Profile
from crewtable_hardware.design import has_seat_pads, seats
from crewtable_hardware.dimensions import SIZES, Dimensions, Size

Wall = Literal["front", "left", "back", "right"]
LEGEND = {"top": "highest", "middle": "only", "bottom": "lowest", "used": "used", "turn": "turn"}
TOKEN_OFFSETS = {"top": 2.4, "middle": 0.0, "bottom": -2.4}
LEGEND_WIDTH = 29
SOLDER_ROOM = 4  # at each end of a strip


class Shape(NamedTuple):
    form: Literal["square", "round"]
    x: float
    y: float
    width: float
    length: float


class Label(NamedTuple):
    text: str
    x: float
    y: float
    size: float  # the height of a capital
    align: Literal["left", "center"] = "center"


class Body(NamedTuple):
    """The space that a part takes. A `framed` one is glued between ribs under the top."""

    name: str
    x: float
    y: float
    z: float  # of its underside
    size: Size
    mount: Literal["framed", "standing", "loose"]


class Opening(NamedTuple):
    wall: Wall
    shape: Shape  # its x is along the wall, and its y is the height


@dataclass
class Unit:
    name: str
    width: float
    length: float
    height: float
    sizes: Dimensions
    holes: list[Shape] = field(default_factory=list)
    outlines: list[Shape] = field(default_factory=list)
    dots: list[Shape] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    bodies: list[Body] = field(default_factory=list)
    openings: list[Opening] = field(default_factory=list)
    antennas: list[Shape] = field(default_factory=list)

    @property
    def posts(self) -> list[tuple[float, float]]:
        inset = self.sizes.wall + self.sizes.post / 2 - 1
        return [(x, y) for x in (inset, self.width - inset) for y in (inset, self.length - inset)]

    def _hang(self, name: str, x: float, y: float, size: Size, framed: bool = True) -> None:
        z = self.height - size[2]
        self.bodies.append(Body(name, x, y, z, size, "framed" if framed else "loose"))

    def pad(self, pad: Pad, x: float, y: float) -> None:
        sizes = self.sizes
        self.outlines += [Shape("square", x, y, *sizes.pad), _circle(x, y, sizes.sticker)]
        self.antennas.append(Shape("square", x, y, sizes.antenna, sizes.antenna))
        if pad.reader == "rc522":
            self._hang("reader", x, y + sizes.rc522_antenna_offset, sizes.rc522)
        else:
            self._hang("reader", x, y, sizes.pn532)

    def button(self, name: str, x: float, y: float) -> None:
        self.holes.append(_circle(x, y, self.sizes.button_hole))
        self._hang(name, x, y, self.sizes.button, framed=False)

    def strip(self, seat: int, x: float, rows: dict[LightRole, float]) -> None:
        sizes = self.sizes
        self.holes += [Shape("square", x, y, sizes.led_hole, sizes.led_hole) for y in rows.values()]
        length = len(rows) * sizes.led_pitch + 2 * SOLDER_ROOM
        middle = sum(rows.values()) / len(rows)
        self._hang(f"seat {seat} LEDs", x, middle, (sizes.strip_width, length, sizes.strip_height))

    def legend(self, x: float, rows: dict[LightRole, float]) -> None:
        for role, y in rows.items():
            self.labels.append(Label(LEGEND[role], x + 7.5, y, 4.2, "left"))
            if role in TOKEN_OFFSETS:  # a little card, with the token where it would lie
                self.outlines.append(Shape("square", x + 3, y, 6, 9.6))
                self.dots.append(_circle(x + 3, y + TOKEN_OFFSETS[role], 2.2))

    def screen_and_keys(self, x: float, y: float) -> None:
        sizes = self.sizes
        self._hang("screen", x, y, sizes.screen)
        self.holes.append(Shape("square", x, y + sizes.screen_window_offset, *sizes.screen_window))
        below = y - (sizes.screen[1] + sizes.button[1]) / 2 - 2
        for step, key in enumerate(("left", "middle", "right"), -1):
            self.button(f"{key} menu button", x + step * button_pitch(sizes), below)

    def piezo(self, x: float, y: float) -> None:
        self.holes.append(_circle(x, y, 2.5))
        self._hang("piezo", x, y, self.sizes.piezo)

    def main_board(self, x: float, size: Size) -> None:
        sizes = self.sizes
        y = self.length - sizes.wall - sizes.clearance - sizes.rib - size[1] / 2
        self.bodies.append(Body("main board", x, y, sizes.standoff, size, "standing"))
        usb = Shape("square", x, sizes.standoff + sizes.usb_height, *sizes.usb_opening)
        self.openings.append(Opening("back", usb))

    def jack(self, wall: Literal["back", "right"], along: float) -> None:
        (across, deep, tall), z = self.sizes.jack, self.height / 2
        inset = self.sizes.wall + deep / 2
        self.openings.append(Opening(wall, _circle(along, z, self.sizes.jack_hole)))
        x, y = (along, self.length - inset) if wall == "back" else (self.width - inset, along)
        size = (across, deep, tall) if wall == "back" else (deep, across, tall)
        self.bodies.append(Body("DC jack", x, y, z - tall / 2, size, "loose"))

    def ribbon_slot(self, wall: Wall, along: float) -> None:
        width, height = self.sizes.ribbon_slot
        self.openings.append(Opening(wall, Shape("square", along, 0, width, 2 * height)))


def _circle(x: float, y: float, diameter: float) -> Shape:
    return Shape("round", x, y, diameter, diameter)


def button_pitch(sizes: Dimensions) -> float:
    return sizes.button[0] + 1


def leds_from_far_to_near(profile: Profile) -> tuple[LightRole, ...]:
    """The strip lies whichever way puts the token's top above its bottom."""
    order = profile.lights.each_seat
    return order if order.index("top") < order.index("bottom") else order[::-1]


def _rows(profile: Profile, middle: float, sizes: Dimensions) -> dict[LightRole, float]:
    roles = leds_from_far_to_near(profile)
    return {role: middle + (2 - n) * sizes.led_pitch for n, role in enumerate(roles)}


def _seat_pad(profile: Profile, pad: Pad, seat: int, sizes: Dimensions) -> Unit:
    unit = Unit(f"seat-{seat}", 140, 104, sizes.seat_height, sizes)
    rows = _rows(profile, 52, sizes)
    unit.pad(pad, 40, 52)
    unit.strip(seat, 82, rows)
    unit.legend(88, rows)
    unit.button(f"seat {seat} button", 124, 21)
    unit.labels.append(Label(str(seat), 124, 44, 14))
    unit.ribbon_slot("back", 70)
    return unit


def _centre_unit(profile: Profile, pad: Pad, sizes: Dimensions) -> Unit:
    unit = Unit("centre", 196, 114, sizes.unit_height, sizes)
    short, long, tall = sizes.main_board
    unit.main_board(56, (long, short, tall))
    unit.screen_and_keys(56, 58)
    unit.piezo(56, 97)
    unit.pad(pad, 150, 56)
    if not profile.power.from_usb:
        unit.jack("back", 114)
    clockwise: list[tuple[Wall, float, float, float]] = [
        ("front", 106, 106, 7),
        ("left", 24, 7, 24),
        ("back", 28, 28, 107),
        ("back", 150, 150, 107),
        ("right", 56, 189, 56),
    ]
    for seat, (wall, along, x, y) in zip(seats(profile), clockwise, strict=False):
        unit.ribbon_slot(wall, along)
        unit.labels.append(Label(str(seat), x, y, 6))
    return unit


def _box(profile: Profile, pad: Pad, sizes: Dimensions) -> Unit:
    legend_x, pitch = 80, button_pitch(sizes)
    width = legend_x + LEGEND_WIDTH + len(seats(profile)) * pitch + 4
    unit = Unit("box", width, 174, sizes.unit_height, sizes)
    unit.screen_and_keys(42, 141)
    unit.pad(pad, 42, 51)
    unit.main_board(122, sizes.main_board)
    unit.piezo(122, 158)
    if not profile.power.from_usb:
        unit.jack("right", 60)
    rows = _rows(profile, 93, sizes)
    unit.legend(legend_x, rows)
    for seat in seats(profile):
        x = legend_x + LEGEND_WIDTH + (seat - 0.5) * pitch
        unit.strip(seat, x, rows)
        unit.labels.append(Label(str(seat), x, 42, 9))
        unit.button(f"seat {seat} button", x, 23)
    return unit


def units(profile: Profile, sizes: Dimensions = SIZES) -> list[Unit]:
    centre, *at_seats = sorted(profile.pads, key=lambda pad: pad.seat or 0)
    if not has_seat_pads(profile):
        return [_box(profile, centre, sizes)]
    seat_pads = [_seat_pad(profile, pad, seat, sizes) for seat, pad in enumerate(at_seats, 1)]
    return [_centre_unit(profile, centre, sizes), *seat_pads]
