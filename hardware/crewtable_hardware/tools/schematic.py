"""Draws the main board with schemdraw: each part once, with a net's name at every pin."""

from pathlib import Path
from typing import Any

from crewtable_hardware import parts
from crewtable_hardware.circuit import GND, MAIN_BOARD, RAILS, Circuit, Part

COLUMNS, COLUMN_WIDTH, ROW_HEIGHT = 4, 8.5, 2
PIN_PITCH = 0.6
TEXT_DROP = 0.18  # schemdraw sets centred text this much too high


def _net_name(drawing: Any, net: str, x: float, y: float, is_left: bool) -> None:
    colour = "black" if net == GND else "#c00" if net in RAILS else "#06c"
    _text(drawing, net, x + (-0.15 if is_left else 0.15), y, "right" if is_left else "left", colour)


def _text(drawing: Any, text: str, x: float, y: float, align: str, colour: str = "black") -> None:
    from schemdraw import elements

    label = elements.Label().at((x, y - TEXT_DROP)).theta(0)
    drawing.add(label.label(text, halign=align, valign="center", color=colour, ofst=(0, 0)))


def _chip(drawing: Any, part: Part, x: float, top: float) -> None:
    """Seen from above, with pin 1 at the top left."""
    from schemdraw import elements

    pins = part.kind.pins
    rows = len(pins) if part.kind is parts.REGULATOR else len(pins) // 2
    height = (rows + 1) * PIN_PITCH
    _text(drawing, f"{part.ref}: {part.kind.name}, {part.job}", x, top + 0.6, "center")
    drawing.add(elements.Rect((-1.5, -height), (1.5, 0)).at((x, top)).theta(0))
    for index, pin in enumerate(pins):
        is_left = index < rows
        side, y = (
            (-1, top - (index + 1) * PIN_PITCH)
            if is_left
            else (1, top - (len(pins) - index) * PIN_PITCH)
        )
        name = pin if part.kind in parts.DEVKIT_OF else f"{index + 1}: {pin}"
        _text(drawing, name, x + side * 1.35, y, "left" if is_left else "right")
        drawing.add(elements.Line().endpoints((x + side * 1.5, y), (x + side * 2, y)))
        if pin in part.nets:
            _net_name(drawing, part.nets[pin], x + side * 2, y, is_left)
    if part.kind in parts.DEVKIT_OF:
        _text(drawing, "USB socket at this end", x, top - height - 0.4, "center")


def _two_pins(drawing: Any, part: Part, x: float, y: float) -> None:
    from schemdraw import elements

    first, second = (part.nets[pin] for pin in part.kind.pins)
    if part.kind is parts.DIODE:
        symbol = elements.Schottky().reverse()  # pin 1 is the cathode
    elif part.kind.prefix == "R":
        symbol = elements.ResistorIEC()
    else:
        symbol = elements.Capacitor(polar="+" in part.kind.pins)
    drawing.add(symbol.endpoints((x - 1.3, y), (x + 1.3, y)))
    _text(drawing, f"{part.ref}: {part.kind.name}, {part.job}", x, y + 0.85, "center")
    _net_name(drawing, first, x - 1.3, y, is_left=True)
    _net_name(drawing, second, x + 1.3, y, is_left=False)


def draw(circuit: Circuit, path: Path) -> None:
    import schemdraw

    drawing = schemdraw.Drawing(canvas="svg", fontsize=11, lw=1.2, bgcolor="white", margin=1)
    on_board = [part for part in circuit.parts if part.place == MAIN_BOARD]
    devkit, *chips = (part for part in on_board if len(part.kind.pins) > 2)
    _chip(drawing, devkit, 0, 0)
    for n, chip in enumerate(sorted(chips, key=lambda chip: -len(chip.kind.pins))):
        row, column = divmod(n, COLUMNS - 1)
        _chip(drawing, chip, (column + 1) * COLUMN_WIDTH, -7 * row)
    small = sorted((p for p in on_board if len(p.kind.pins) == 2), key=lambda p: p.kind.prefix)
    top = min(-12.5, -(len(devkit.kind.pins) // 2 + 5) * PIN_PITCH)
    for n, part in enumerate(small):
        row, column = divmod(n, COLUMNS)
        _two_pins(drawing, part, column * COLUMN_WIDTH, top - row * ROW_HEIGHT)
    path.write_bytes(drawing.get_imagedata("svg"))
