"""A build's own page: its pins, power budget, soldering list and pictures."""

from collections.abc import Iterable, Sequence

from crewtable.profile import Profile, pin_uses
from crewtable.profile.power import CHANNEL_MA
from crewtable_hardware import parts
from crewtable_hardware.bom import total_cents
from crewtable_hardware.circuit import MAIN_BOARD, Part
from crewtable_hardware.design import design, has_seat_pads
from crewtable_hardware.dimensions import SIZES
from crewtable_hardware.layout import LEGEND, units
from crewtable_hardware.wiring import wiring_sheets


def _table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [heads, ["---"] * len(heads), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def _power(profile: Profile) -> list[str]:
    loads, supply_ma, left_ma = profile.loads, profile.power.supply_ma, profile.light_budget_ma
    rows: list[Sequence[object]] = [load[:3] for load in loads]
    rows += [
        ("**All but the LEDs' light**", sum(ld.typical_ma for ld in loads), supply_ma - left_ma),
        ("Supply: " + ("USB" if profile.power.from_usb else "5 V adapter"), "", supply_ma),
        ("**Left for the LEDs' light**", "", left_ma),
    ]
    white_ma = 3 * CHANNEL_MA * profile.lights.count
    readers_ma = sum(load.worst_ma for load in loads if load.from_reader_rail)
    source = "the DevKit's own regulator"
    if has_seat_pads(profile):
        source = f"their own {parts.REGULATOR_MA} mA regulator"
    return [
        "The RC522's figures are from its data sheet. The others are estimates; none is measured.",
        _table(("Load", "Typical mA", "Worst mA"), rows),
        f"All {profile.lights.count} LEDs at full white would draw {white_ma} mA. "
        f"The firmware dims them to stay within {left_ma} mA. "
        f"The readers take at most {readers_ma} mA from {source}.",
    ]


def _terminal(part: Part, pin: str) -> str:
    if part.kind.prefix == "U":
        return f"{part.ref} pin {part.kind.pins.index(pin) + 1}"
    is_either_end = pin.isdigit() and part.kind not in parts.DEVKIT_OF
    return part.ref if is_either_end else f"{part.ref} {pin}"


def _soldering(profile: Profile) -> str:
    rows = []
    for net, ends in sorted(design(profile).nets().items()):
        board = [_terminal(*end) for end in ends if end[0].place == MAIN_BOARD]
        wires = [_terminal(*end) for end in ends if end[0].place != MAIN_BOARD]
        rows.append((f"`{net}`", ", ".join(board), ", ".join(wires)))
    return _table(("Net", "Join on the main board", "Off the board"), rows)


def _enclosures(profile: Profile) -> list[str]:
    found, top_and_base = units(profile), SIZES.top + SIZES.base
    sizes = [
        (
            f"[{unit.name}]({unit.name}.scad)",
            f"{unit.width:g} x {unit.length:g} x {unit.height + top_and_base:g}",
        )
        for unit in found
    ]
    first = LEGEND[profile.lights.each_seat[0]]
    return [
        f"Each strip's DIN end goes under the hole marked *{first}*. The pictures show the unit "
        "closed, its shell from below with the space that each part takes, and its base.",
        *(f"![The {unit.name} enclosure]({unit.name}.png)" for unit in found[:2]),
        _table(("Enclosure", "Size in mm"), sizes),
    ]


def build_page(profile: Profile) -> str:
    needed, extra = (round(total_cents(profile, optional) / 100) for optional in (False, True))
    devkit = parts.DEVKITS[profile.chip]
    pins = [(use.job, use.gpio, devkit.pin(use.gpio)) for use in pin_uses(profile)]
    blocks = [
        f"# The `{profile.name}` build",
        "`make hardware` made this folder from the profile. Nobody has built it yet. "
        "Start with the [build guide](../../README.md).",
        f"- [bom.csv](bom.csv): the parts, an estimated US${needed}, "
        f"and US${extra} more with task stickers and printed enclosures\n"
        "- [print.pdf](print.pdf): mats and sticker jigs at true size\n"
        "- [circuit.net](circuit.net): the KiCad netlist, without footprints",
        "## Pins",
        _table(("Job", "GPIO", f"Printed on a {devkit.title}"), pins),
        "## Power budget",
        *_power(profile),
        "## Main board",
        "Pins with the same net name are joined. A pin with no name stays open.",
        "![Schematic](schematic.svg)",
        _soldering(profile),
        "## Wiring",
        *(
            f"### {name.replace('-', ' ').capitalize()}\n\n![Wiring: {name}](wiring-{name}.svg)"
            for name in wiring_sheets(profile)
        ),
        "## Enclosures",
        *_enclosures(profile),
    ]
    return "\n\n".join(blocks) + "\n"
