"""The wires that leave the main board, as WireViz documents."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from crewtable.profile import Profile
from crewtable_hardware import parts
from crewtable_hardware.circuit import GND, Circuit, Part
from crewtable_hardware.design import PANEL, design, has_seat_pads, seats

LEG_METRES = 0.5
LEG_WIRES = 12
NOTES = {
    parts.RC522: "SDA is the chip select.\nNever give it 5 V.",
    parts.PN532: "For SPI, set switch 1 off\nand switch 2 on.\nRSTPDN is on the back.",
    **dict.fromkeys(parts.SCREENS.values(), "Go by the labels:\npin order varies."),
    **dict.fromkeys(parts.STRIPS.values(), "Its arrows point\naway from DIN."),
}
COLOURS = {"GND": "BK", "-": "BK", "sleeve": "BK", "VCC": "RD", "centre": "RD", "5V": "GY"}
COLOURS |= {"SCL": "YE", "SDA": "GN", "DIN": "WH", "+": "OG"}
Document = dict[str, Any]


class Wire(NamedTuple):
    colour: str
    ends: list[tuple[Part, str]]  # all on one net

    @property
    def net(self) -> str:
        (net,) = {part.nets[pin] for part, pin in self.ends} or {"not connected"}
        return net


class Sheet:
    def __init__(self, circuit: Circuit) -> None:
        self.circuit = circuit
        self.document: Document = {
            "options": {"color_mode": "full", "fontname": "Arial"},
            "connectors": {},
            "cables": {},
            "connections": [],
        }

    @property
    def _devkit(self) -> parts.DevKit:
        return parts.DEVKIT_OF[self.circuit.doing("controller").kind]

    def module(self, part: Part, bare: bool = False) -> str:
        name = f"{part.ref} {part.job}"
        fitted = [] if bare else [p for p in self.circuit.parts if p.place == part.ref]
        notes = [NOTES[part.kind]] if part.kind in NOTES else []
        if fitted:
            listed = "\n".join(f"{p.ref}, {p.kind.name}" for p in fitted)
            notes.append(f"Across its supply pins:\n{listed}")
        self.document["connectors"][name] = {
            "type": part.kind.name,
            "pins": [int(pin) if pin.isdigit() else pin for pin in part.kind.pins],
            "show_pincount": False,
            "notes": "\n".join(notes) or None,
        }
        return name

    def cable(self, name: str, kind: str, wires: Sequence[Wire], bare: bool = False) -> None:
        source = f"board end for {name}"
        labels = [self._devkit_pin(w.net) if bare else self._board_point(w.net) for w in wires]
        self.document["connectors"][source] = {
            "type": self._devkit.kind.name if bare else "Main board",
            "pinlabels": labels,
            "show_name": False,
            "show_pincount": False,
        }
        colours = [wire.colour for wire in wires]
        self.document["cables"][name] = {"type": kind, "colors": colours, "show_name": False}
        for number, wire in enumerate(wires, 1):
            for branch, (part, pin) in enumerate(wire.ends):
                path = [{source: [number]}, {name: [number]}, {self.module(part, bare): [pin]}]
                self.document["connections"].append(path[1:] if branch else path)

    def chain(self, strip: Part, following: Part) -> None:
        out, into = ["5V", "DOUT", "GND"], ["5V", "DIN", "GND"]
        path = [{self.module(strip): out}, ["-->"] * len(out), {self.module(following): into}]
        self.document["connections"].append(path)

    def _devkit_pin(self, net: str) -> str:
        route = self.circuit.route(net)
        return self._devkit.label(route[0]) if route else GND if net == GND else "3V3"

    def _board_point(self, net: str) -> str:
        if route := self.circuit.route(net):
            gpio, passed = route
            return f"{net}: {self._devkit.label(gpio)}" + (
                f" via {', '.join(passed)}" if passed else ""
            )
        if net.startswith("DIN"):
            (out, _), (into, _) = self.circuit.nets()[net]
            return f"{net}: {out.place} to {into.place}"
        return net


def _reader_wires(reader: Part) -> list[Wire]:
    """In the order of a rainbow ribbon: ground is black, and lies beside the clock."""
    cs, reset, supply = parts.READER_PINS[reader.kind]
    pins = {"WH": "SCK", "BK": "GND", "BN": "MOSI", "RD": supply, "OG": "MISO", "YE": cs}
    return [Wire(colour, [(reader, pin)]) for colour, pin in {**pins, "GN": reset}.items()]


def _module_wires(part: Part) -> list[Wire]:
    return [Wire(COLOURS[pin], [(part, pin)]) for pin in part.kind.pins if pin != "DOUT"]


def _button_wires(buttons: Sequence[Part]) -> list[Wire]:
    colours = ("BU", "VT", "GN", "YE", "OG")
    signals = [Wire(colours[n], [(button, "1")]) for n, button in enumerate(buttons)]
    return [*signals, Wire("BK", [(button, "2") for button in buttons])]


def _seat_sheet(circuit: Circuit, seat: int) -> Document:
    reader, button, strip = (
        circuit.doing(f"seat {seat} {what}") for what in ("reader", "button", "LEDs")
    )
    sheet = Sheet(circuit)
    wires = [*_reader_wires(reader), Wire("BU", [(button, "1")])]
    # The last strip's return wire is in the ribbon all the same, and stays open.
    wires.append(Wire("VT", [(strip, "DOUT")] if "DOUT" in strip.nets else []))
    wires += [Wire("GY", [(strip, "5V")]), Wire("WH", [(strip, "DIN")])]
    wires.append(Wire("BK", [(strip, "GND"), (button, "2")]))
    sheet.cable(f"seat {seat}", f"Rainbow ribbon, up to {LEG_METRES} m", wires)
    return sheet.document


def _panel_sheet(circuit: Circuit) -> Document:
    sheet = Sheet(circuit)
    on_panel = [part for part in circuit.parts if part.place == PANEL]
    sheet.cable("the reader", "Up to 20 cm", _reader_wires(circuit.doing("centre reader")))
    for part in on_panel:
        if part.kind in (*parts.SCREENS.values(), parts.PIEZO, parts.JACK):
            gauge = "0.5 mm² (20 AWG)" if part.kind is parts.JACK else "Up to 20 cm"
            sheet.cable(f"the {part.job}", gauge, _module_wires(part))
    keys = [part for part in on_panel if part.job.endswith("menu button")]
    sheet.cable("the menu", "Up to 20 cm", _button_wires(keys))
    return sheet.document


def _box_seats_sheet(circuit: Circuit, profile: Profile) -> Document:
    sheet = Sheet(circuit)
    strips = [circuit.doing(f"seat {seat} LEDs") for seat in profile.lights.seat_order]
    sheet.cable("the LEDs", "Up to 20 cm", _module_wires(strips[0]))
    for strip, following in pairwise(strips):
        sheet.chain(strip, following)
    buttons = [circuit.doing(f"seat {seat} button") for seat in seats(profile)]
    sheet.cable("the seats", "Up to 20 cm", _button_wires(buttons))
    return sheet.document


def wiring_sheets(profile: Profile) -> dict[str, Document]:
    circuit = design(profile)
    trial = Sheet(circuit)
    trial.cable("trial", "Short jumpers", _reader_wires(circuit.doing("centre reader")), bare=True)
    sheets = {"breadboard": trial.document, "panel": _panel_sheet(circuit)}
    if has_seat_pads(profile):
        return sheets | {f"seat-{seat}": _seat_sheet(circuit, seat) for seat in seats(profile)}
    return sheets | {"seats": _box_seats_sheet(circuit, profile)}
