"""The electrical design: the circuit that a profile calls for."""

from collections.abc import Sequence

from crewtable.profile import Pad, Profile, pin_uses
from crewtable.profile.model import MENU_KEYS
from crewtable_hardware import parts
from crewtable_hardware.circuit import GND, LOGIC_3V3, READER_3V3, SUPPLY_5V, VIN, Circuit
from crewtable_hardware.parts import CERAMIC, electrolytic, resistor

PANEL = "panel"
PULL = resistor("10 kΩ")
Gate = tuple[str, str, str]  # the nets at enable (active low), input and output


def has_seat_pads(profile: Profile) -> bool:
    return len(profile.pads) > 1


def seats(profile: Profile) -> range:
    return range(1, len(profile.buttons.seats) + 1)


def design(profile: Profile) -> Circuit:
    circuit = Circuit(profile.name)
    _controller(circuit, profile)
    _power(circuit, profile)
    _readers(circuit, profile)
    _lights(circuit, profile)
    _buttons(circuit, profile)
    _screen_and_piezo(circuit, profile)
    return circuit


def _net(job: str) -> str:
    """A short name for the net of a pin's job: `seat 2 CS` is CS_2."""
    match job.split():
        case ["seat", number, "CS" | "button" as what]:
            return f"{what.upper()}_{number}"
        case ["centre", "CS"]:
            return "CS_C"
        case [key, "menu", "button"]:
            return f"KEY_{key.upper()}"
        case ["LED" | "screen", _]:
            return job.upper().replace(" ", "_")
        case words:
            return words[-1].upper()


def _controller(circuit: Circuit, profile: Profile) -> None:
    devkit = parts.DEVKITS[profile.chip]
    nets = {devkit.supply_pin: VIN, "3V3": LOGIC_3V3, "GND": GND}
    for use in pin_uses(profile):
        pin, net = devkit.pin(use.gpio), _net(use.job)
        nets[pin], circuit.gpios[net] = net, use.gpio
        circuit.devkit_types[pin] = "OUTPUT" if use.is_output else "INPUT"
    circuit.devkit_types[devkit.pin(profile.screen.sda)] = "BIDIR"
    circuit.add(devkit.kind, "controller", nets)


def _power(circuit: Circuit, profile: Profile) -> None:
    # Readers hang on VIN and so are live whenever the ESP32 is, on USB alone too: its pins
    # never feed an unpowered chip. Only the LEDs are ahead of the diode, out of USB's reach.
    if not profile.power.from_usb:
        circuit.join(parts.JACK, "5 V supply", SUPPLY_5V, GND, PANEL)
        circuit.join(parts.DIODE, "keeps USB off the LEDs", VIN, SUPPLY_5V)
    if has_seat_pads(profile):
        nets = {"IN": VIN, "GND": GND, "OUT": READER_3V3}
        circuit.add(parts.REGULATOR, "reader supply", nets)
        circuit.join(CERAMIC, "regulator input", VIN, GND)
        circuit.join(electrolytic(10), "regulator output", READER_3V3, GND)


def _buffers(circuit: Circuit, kind: parts.Kind, job: str, rail: str, used: Sequence[Gate]) -> None:
    for start in range(0, len(used), len(parts.GATES)):
        nets = {"VCC": rail, "GND": GND}
        for gate in parts.GATES:  # a spare gate is switched off, and its input must not float
            nets |= {f"{gate}OE": rail, f"{gate}A": GND}
        for gate, wired in zip(parts.GATES, used[start:], strict=False):
            nets |= zip((f"{gate}OE", f"{gate}A", f"{gate}Y"), wired, strict=True)
        chip = circuit.add(kind, job, nets)
        circuit.join(CERAMIC, f"close to {chip.ref}", rail, GND)


def _reader(circuit: Circuit, pad: Pad, rail: str, bus: dict[str, str]) -> None:
    kind, job, cs = parts.READERS[pad.reader], f"{pad.label} reader", _net(f"{pad.label} CS")
    nets = dict(zip(parts.READER_PINS[kind], (cs, "RESET", rail), strict=True))
    reader = circuit.add(kind, job, {**nets, **bus, "GND": GND}, pad.label)
    circuit.join(PULL, f"{pad.label} CS pull-up", rail, cs)
    for capacitor in (electrolytic(10), CERAMIC):
        circuit.join(capacitor, f"on the {job}", rail, GND, reader.ref)


def _readers(circuit: Circuit, profile: Profile) -> None:
    rail = READER_3V3 if has_seat_pads(profile) else LOGIC_3V3
    circuit.join(PULL, "reset pull-up", rail, "RESET")
    circuit.join(PULL, "MISO pull-up", rail, "MISO")
    if not has_seat_pads(profile):
        _reader(circuit, profile.pads[0], rail, {"SCK": "SCK", "MOSI": "MOSI", "MISO": "MISO"})
        return
    circuit.join(resistor("100 Ω"), "MOSI damping", "MOSI", "MOSI_OUT")
    gates = []
    for pad in profile.pads:
        sck, miso = f"SCK_{pad.seat or 'C'}", f"MISO_{pad.seat or 'C'}"
        _reader(circuit, pad, rail, {"SCK": sck, "MOSI": "MOSI_OUT", "MISO": miso})
        circuit.join(PULL, f"{pad.label} MISO pull-up", rail, miso)
        circuit.join(resistor("100 Ω"), f"{pad.label} SCK damping", "SCK", sck)
        gates.append((_net(f"{pad.label} CS"), miso, "MISO"))
    # Some cheap modules load MISO while deselected, so each reaches it through its own gate.
    _buffers(circuit, parts.MISO_BUFFER, "MISO buffers", rail, gates)


def _seat_place(profile: Profile, seat: int) -> str:
    return f"seat {seat}" if has_seat_pads(profile) else PANEL


def _lights(circuit: Circuit, profile: Profile) -> None:
    rail, order = VIN if profile.power.from_usb else SUPPLY_5V, profile.lights.seat_order
    # A larger reservoir's inrush can trip a USB port.
    circuit.join(electrolytic(100 if profile.power.from_usb else 470), "LED reservoir", rail, GND)
    circuit.join(PULL, "LED data pull-down", "LED_DATA", GND)
    _buffers(circuit, parts.LEVEL_SHIFTER, "LED level shifter", rail, [(GND, "LED_DATA", "LED_HI")])
    circuit.join(resistor("330 Ω"), "LED data damping", "LED_HI", f"DIN_{order[0]}")
    strip = parts.STRIPS[profile.lights.colour_order]
    for seat, following in zip(order, (*order[1:], None), strict=True):
        nets = {"5V": rail, "GND": GND, "DIN": f"DIN_{seat}"}
        if following:
            nets["DOUT"] = f"DIN_{following}"
        circuit.add(strip, f"seat {seat} LEDs", nets, _seat_place(profile, seat))


def _buttons(circuit: Circuit, profile: Profile) -> None:
    places = {f"seat {seat} button": _seat_place(profile, seat) for seat in seats(profile)}
    places |= {f"{key} menu button": PANEL for key in MENU_KEYS}
    for job, place in places.items():
        net = _net(job)
        circuit.join(parts.BUTTON, job, net, GND, place)
        if circuit.gpios[net] in profile.buttons.external_pull_ups:
            circuit.join(PULL, f"{job} pull-up", LOGIC_3V3, net)
            circuit.join(CERAMIC, f"{job} filter", net, GND)


def _screen_and_piezo(circuit: Circuit, profile: Profile) -> None:
    nets = {"GND": GND, "VCC": LOGIC_3V3, "SCL": "SCREEN_SCL", "SDA": "SCREEN_SDA"}
    circuit.add(parts.SCREENS[profile.screen.controller], "screen", nets, PANEL)
    for line in ("SCL", "SDA"):
        circuit.join(resistor("4.7 kΩ"), f"screen {line} pull-up", LOGIC_3V3, nets[line])
    circuit.join(resistor("220 Ω"), "piezo current limit", "PIEZO", "PIEZO_OUT")
    circuit.join(parts.PIEZO, "piezo", "PIEZO_OUT", GND, PANEL)
