import csv
import re

import pytest

from crewtable.profile import Power, load_profile
from crewtable_hardware import parts
from crewtable_hardware.bom import bom_csv, total_cents
from crewtable_hardware.circuit import MAIN_BOARD
from crewtable_hardware.design import design
from crewtable_hardware.outputs import BUILDS
from crewtable_hardware.wiring import wiring_sheets

# The 30-pin DevKit's header, from pin 1, with 0 where there is no GPIO to use.
HEADER = [0, 36, 39, 34, 35, 32, 33, 25, 26, 27, 14, 12, 13, 0, 0]
HEADER += [0, 0, 15, 2, 4, 16, 17, 5, 18, 19, 21, 0, 0, 22, 23]
# The S3-DevKitC-1's two headers, each from the antenna to the sockets
J1 = [0, 0, 0, 4, 5, 6, 7, 15, 16, 17, 18, 8, 3, 46, 9, 10, 11, 12, 13, 14, 0, 0]
J3 = [0, 0, 0, 1, 2, 42, 41, 40, 39, 38, 37, 36, 35, 0, 45, 48, 47, 21, 20, 19, 0, 0]
HEADERS = {"esp32": HEADER, "esp32-s3": J1 + J3[::-1]}


def expected_gpios(profile):
    """The GPIO that the firmware uses for each pin of each module."""
    spi = profile.spi
    found = {
        ("screen", "SDA"): profile.screen.sda,
        ("screen", "SCL"): profile.screen.scl,
        ("piezo", "+"): profile.piezo.pin,
        (f"seat {profile.lights.seat_order[0]} LEDs", "DIN"): profile.lights.pin,
    }
    for pad in profile.pads:
        cs, reset = ("SDA", "RST") if pad.reader == "rc522" else ("SS", "RSTPDN")
        pins = {"SCK": spi.sck, "MOSI": spi.mosi, "MISO": spi.miso, cs: pad.cs, reset: spi.reset}
        found |= {(f"{pad.label} reader", pin): gpio for pin, gpio in pins.items()}
    for seat, gpio in enumerate(profile.buttons.seats, 1):
        found[f"seat {seat} button", "1"] = gpio
    for key, gpio in zip(("left", "middle", "right"), profile.buttons.menu, strict=True):
        found[f"{key} menu button", "1"] = gpio
    return found


def between(circuit, one, other):
    return [p.kind.name for p in circuit.parts if sorted(p.nets.values()) == sorted([one, other])]


def test_every_signal_reaches_the_pin_that_the_firmware_uses(profile):
    circuit = design(profile)
    devkit = circuit.doing("controller")
    header = HEADERS[profile.chip]
    at_header = {net: header[devkit.kind.pins.index(pin)] for pin, net in devkit.nets.items()}
    assert {net: gpio for net, gpio in at_header.items() if gpio} == circuit.gpios
    for (job, pin), gpio in expected_gpios(profile).items():
        assert circuit.route(circuit.doing(job).nets[pin])[0] == gpio, (job, pin)


def test_the_committed_netlist_is_that_circuit(built_in):
    text = (BUILDS / built_in.name / "circuit.net").read_text("utf-8")
    written = {
        re.search(r'\(name "(.*?)"\)', net)[1]: set(
            re.findall(r'ref "(\w+)"\)\s*\(pin "(\d+)', net)
        )
        for net in re.split(r"\(net\s", text)[1:]
    }
    assert written == {
        net: {
            (part.ref, str(number))
            for part, pin in ends
            for number, name in enumerate(part.kind.pins, 1)
            if name == pin
        }
        for net, ends in design(built_in).nets().items()
    }


def drawn_wires(sheet):
    """Each module pin in a diagram, with the label or the pin at its wire's other end."""
    labels = {}
    for path in sheet["connections"]:
        ((start, start_pins),), ((end, end_pins),) = path[0].items(), path[-1].items()
        job = end.split(" ", 1)[1]
        if start in sheet["cables"]:  # a branch of a wire that is already drawn
            yield (job, end_pins[0]), labels[start, start_pins[0]]
        elif isinstance(path[1], list):
            for out, into in zip(start_pins, end_pins, strict=True):
                yield (job, into), (start.split(" ", 1)[1], out)
        else:
            ((cable, (wire,)),) = path[1].items()
            labels[cable, wire] = sheet["connectors"][start]["pinlabels"][start_pins[0] - 1]
            yield (job, end_pins[0]), labels[cable, wire]


def test_the_diagrams_show_every_wire_on_its_net_and_gpio(profile):
    circuit, sheets = design(profile), wiring_sheets(profile)
    trial = dict(drawn_wires(sheets.pop("breadboard")))
    drawn = dict(wire for sheet in sheets.values() for wire in drawn_wires(sheet))
    for (job, pin), far_end in list(drawn.items()):
        if isinstance(far_end, tuple):
            drawn[job, pin] = circuit.doing(far_end[0]).nets[far_end[1]]
            drawn.setdefault(far_end, drawn[job, pin])
    modules = [p for p in circuit.parts if p.place != MAIN_BOARD and p.kind.prefix != "C"]
    nets = {(part.job, pin): net for part in modules for pin, net in part.nets.items()}
    assert {end: label.split(":")[0] for end, label in drawn.items()} == nets
    for end, gpio in expected_gpios(profile).items():
        assert re.search(rf"GPIO {gpio}\b", drawn[end])
        assert end[0] != "centre reader" or re.match(rf"GPIO {gpio}\b", trial.pop(end))
    assert sorted(trial.values()) == ["3V3", "GND"]


def test_the_leds_are_chained_in_the_firmwares_order(profile):
    circuit = design(profile)
    strips = [circuit.doing(f"seat {seat} LEDs").nets for seat in profile.lights.seat_order]
    assert [strip.get("DOUT") for strip in strips] == [*(s["DIN"] for s in strips[1:]), None]
    assert circuit.route(strips[0]["DIN"])[1][0] == circuit.doing("LED level shifter").ref
    assert circuit.doing("LED level shifter").nets["VCC"] == strips[0]["5V"]


def test_each_of_several_readers_reaches_miso_only_while_selected():
    circuit = design(load_profile("table"))
    gates = {
        (chip.nets[f"{gate}OE"], chip.nets[f"{gate}A"])
        for chip in circuit.parts
        for gate in parts.GATES
        if chip.nets.get(f"{gate}Y") == "MISO"
    }
    readers = [part.nets for part in circuit.parts if part.kind is parts.RC522]
    assert len(gates) == 6
    assert gates == {(reader["SDA"], reader["MISO"]) for reader in readers}


def test_readers_have_3_3_volts_decoupling_and_a_pull_up(profile):
    circuit = design(profile)
    for pad in profile.pads:
        reader = circuit.doing(f"{pad.label} reader")
        cs, _, rail = (reader.nets[pin] for pin in parts.READER_PINS[reader.kind])
        assert rail.startswith("+3V3")
        assert between(circuit, cs, rail) == ["10 kΩ"]
        assert [p.kind.name for p in circuit.parts if p.place == reader.ref] == ["10 µF", "100 nF"]


def test_buttons_have_the_pull_ups_that_the_profile_promises(profile):
    circuit = design(profile)
    net_of = {gpio: net for net, gpio in circuit.gpios.items()}
    for gpio in profile.buttons.seats + profile.buttons.menu:
        expected = ["10 kΩ"] if gpio in profile.buttons.external_pull_ups else []
        assert between(circuit, net_of[gpio], "+3V3") == expected


def test_no_input_floats_and_no_net_ends_nowhere(profile):
    circuit = design(profile)
    for part in circuit.parts:
        needed = {
            pin for pin in part.kind.pins if circuit.pin_type(part, pin) in ("INPUT", "PWRIN")
        }
        assert needed <= set(part.nets), part.ref
    assert min(map(len, circuit.nets().values())) >= 2


def test_the_regulator_carries_the_hungriest_table():
    table = load_profile("table")
    pads = tuple(pad.model_copy(update={"reader": "pn532"}) for pad in table.pads)
    loads = table.model_copy(update={"pads": pads}).loads
    assert sum(load.worst_ma for load in loads if load.from_reader_rail) == 350 < parts.REGULATOR_MA


def test_a_second_field_comes_out_of_the_leds_budget():
    table = load_profile("table")
    one_field = table.model_copy(update={"power": Power(supply_ma=2000, fields=1)})
    assert one_field.light_budget_ma - table.light_budget_ma == 100


def test_the_bill_lists_every_part_once_and_adds_up(profile):
    rows = list(csv.DictReader(bom_csv(profile).removeprefix("\ufeff").splitlines()))
    refs = [ref for row in rows for ref in row["References"].split()]
    assert sorted(refs) == sorted(part.ref for part in design(profile).parts)
    assert all(len(row["References"].split()) in (0, int(row["Quantity"])) for row in rows)
    assert ("5 V supply" in [row["Part"] for row in rows]) == (profile.power.supply_ma > 500)
    needed = sum(float(row["Estimated US$"]) for row in rows if row["Needed"] == "yes")
    assert needed == pytest.approx(total_cents(profile) / 100)
