"""The parts that a build is made of. Prices are rough estimates, not quotes."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

PinType = Literal["INPUT", "OUTPUT", "TRISTATE", "BIDIR", "PASSIVE", "PWRIN", "PWROUT"]


@dataclass(frozen=True)
class Kind:
    prefix: str
    name: str
    what_to_buy: str
    cents: int
    pins: tuple[str, ...]  # as printed on the part, from pin 1
    types: Mapping[str, PinType] = field(default_factory=dict, hash=False)  # else passive


def _kind(prefix: str, name: str, buy: str, cents: int, pins: str, **types: str) -> Kind:
    known: tuple[PinType, ...] = ("INPUT", "OUTPUT", "TRISTATE", "BIDIR", "PWRIN", "PWROUT")
    by_pin = {pin: kind for kind in known for pin in types.get(kind.lower(), "").split()}
    return Kind(prefix, name, buy, cents, tuple(pins.split()), by_pin)


@dataclass(frozen=True)
class DevKit:
    kind: Kind  # its pins seen from above with USB nearest: down the left row, then up the right
    title: str
    supply_pin: str
    prefix: str  # of a GPIO's number, in its pin's name
    other_names: Mapping[int, str]

    def pin(self, gpio: int) -> str:
        return self.other_names.get(gpio, f"{self.prefix}{gpio}")

    def label(self, gpio: int) -> str:
        printed = self.other_names.get(gpio)
        return f"GPIO {gpio} ({printed})" if printed else f"GPIO {gpio}"


_CLASSIC = _kind(
    "A",
    "ESP32 DevKit",
    "30 pins with an ESP32-WROOM-32; not a WROVER, S2, S3 or C3",
    450,
    "EN VP VN D34 D35 D32 D33 D25 D26 D27 D14 D12 D13 GND VIN "
    "3V3 GND D15 D2 D4 RX2 TX2 D5 D18 D19 D21 RX0 TX0 D22 D23",
    pwrin="VIN GND",
    pwrout="3V3",
)
_S3 = _kind(
    "A",
    "ESP32-S3 DevKit",
    "44 pins as on the DevKitC-1, with an ESP32-S3-WROOM-1; not a WROOM-2",
    600,
    "3V3 3V3_2 RST 4 5 6 7 15 16 17 18 8 3 46 9 10 11 12 13 14 5V GND "
    "GND GND 19 20 21 47 48 45 0 35 36 37 38 39 40 41 42 2 1 RX TX GND",
    pwrin="5V GND",
    pwrout="3V3",
)
DEVKITS = {  # by chip
    "esp32": DevKit(
        _CLASSIC, "30-pin DevKit", "VIN", "D", {36: "VP", 39: "VN", 16: "RX2", 17: "TX2"}
    ),
    "esp32-s3": DevKit(_S3, "44-pin S3 DevKit", "5V", "", {}),
}
DEVKIT_OF = {devkit.kind: devkit for devkit in DEVKITS.values()}
RC522 = _kind(
    "RD",
    "RC522",
    "Reader module, 60 x 40 mm; try one with your stickers before buying more",
    140,
    "SDA SCK MOSI MISO IRQ GND RST 3.3V",
    input="SDA SCK MOSI RST",
    tristate="MISO",
    pwrin="3.3V GND",
)
PN532 = _kind(
    "RD",
    "PN532",
    "Red V3 reader module, 43 x 41 mm, with switches that select SPI",
    500,
    "SCK MISO MOSI SS VCC GND IRQ RSTO RSTPDN",
    input="SS SCK MOSI RSTPDN",
    tristate="MISO",
    pwrin="VCC GND",
)
READERS = {"rc522": RC522, "pn532": PN532}
# The pins that each module calls its chip select, reset and supply.
READER_PINS = {RC522: ("SDA", "RST", "3.3V"), PN532: ("SS", "RSTPDN", "VCC")}
_SSD1309 = _kind(
    "DS",
    "OLED screen",
    "2.42 inch 128x64 SSD1309 with 4 pins (I2C); a small SSD1306 works too",
    900,
    "GND VCC SCL SDA",
    input="SCL",
    bidir="SDA",
    pwrin="VCC GND",
)
_SH1106 = replace(
    _SSD1309,
    name="SH1106 OLED screen",
    what_to_buy="128x64 SH1106 with 4 pins (I2C); most are 1.3 inch, smaller than the window",
    cents=350,
)
SCREENS = {"ssd1306": _SSD1309, "ssd1309": _SSD1309, "sh1106": _SH1106}  # by controller
_WS2812B = _kind(
    "LED",
    "WS2812B x 5",
    "Five LEDs cut from a 5 V strip of 60 a metre, not waterproof",
    45,
    "5V DIN DOUT GND",
    input="DIN",
    output="DOUT",
    pwrin="5V GND",
)
_SK6812 = replace(
    _WS2812B,
    name="SK6812 RGBW x 5",
    what_to_buy="Five LEDs cut from a 5 V RGBW strip of 60 a metre, not waterproof",
    cents=60,
)
STRIPS = {"GRB": _WS2812B, "RGB": _WS2812B, "GRBW": _SK6812, "RGBW": _SK6812}  # by colour order
BUTTON = _kind("SW", "Push button", "Momentary, normally open, for a 12 mm hole", 30, "1 2")
PIEZO = _kind("BZ", "Piezo", "Passive, 12 mm; not an active or magnetic buzzer", 30, "+ -")
JACK = _kind("J", "DC jack", "5.5 x 2.1 mm, for an 8 mm hole", 40, "centre sleeve", pwrout="centre")
DIODE = _kind("D", "1N5817", "Schottky diode, 1 A; the band marks K", 10, "K A")
REGULATOR = _kind(
    "U",
    "LF33CV",
    "3.3 V 500 mA low-dropout regulator, TO-220; a 1117 has other pins",
    90,
    "IN GND OUT",
    pwrin="IN GND",
    pwrout="OUT",
)
REGULATOR_MA = 500
GATES = (1, 2, 3, 4)


def _quad_buffer(name: str, buy: str) -> Kind:
    return _kind(
        "U",
        name,
        buy,
        50,
        "1OE 1A 1Y 2OE 2A 2Y GND 3Y 3A 3OE 4Y 4A 4OE VCC",
        input=" ".join(f"{gate}OE {gate}A" for gate in GATES),
        tristate=" ".join(f"{gate}Y" for gate in GATES),
        pwrin="VCC GND",
    )


MISO_BUFFER = _quad_buffer("74HC125", "Quad buffer, DIP-14")
LEVEL_SHIFTER = _quad_buffer("74AHCT125", "Quad buffer, DIP-14; it must be AHCT, not HC")
CERAMIC = _kind("C", "100 nF", "Ceramic capacitor", 3, "1 2")


def resistor(value: str) -> Kind:
    return _kind("R", value, "Resistor, 0.25 W", 2, "1 2")


def electrolytic(microfarads: int) -> Kind:
    return _kind("C", f"{microfarads} µF", "Electrolytic capacitor, 10 V or more", 8, "+ -")
