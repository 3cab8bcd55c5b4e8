"""Builds the drivers that a profile describes."""

import json
from time import sleep_ms

from machine import SPI, Pin

from crewtable_device import files
from crewtable_device.buttons import Buttons
from crewtable_device.drivers.ssd1306 import Ssd1306
from crewtable_device.pads import CENTRE, Pad, Pads
from crewtable_device.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from crewtable_device.drivers.reader import Reader
    from crewtable_device.table import Table

    Profile = dict[str, Any]


def read_profile() -> "Profile":
    profile: Profile = json.loads(files.read("/profile.json"))
    return profile


def buttons(profile: "Profile", table: "Table") -> Buttons:
    return Buttons(profile["buttons"], table.on_key, table.on_seat)


def screen(profile: "Profile") -> Screen:
    oled = profile["screen"]
    return Screen(Ssd1306(Pin(oled["scl"]), Pin(oled["sda"]), oled["hz"], oled["address"]))


def _reader(pad: "Profile", spi: SPI, select: Pin) -> "Reader":
    if pad["reader"] == "pn532":
        from crewtable_device.drivers.pn532 import Pn532

        return Pn532(spi, select)
    from crewtable_device.drivers.rc522 import Rc522

    return Rc522(spi, select, pad["gain_db"])


def pads(profile: "Profile", table: "Table") -> Pads:
    bus = profile["spi"]
    # Every reader is deselected before any is spoken to, and all are reset together.
    selects = [Pin(pad["cs"], Pin.OUT, value=1) for pad in profile["pads"]]
    reset = Pin(bus["reset"], Pin.OUT, value=0)
    spi = SPI(2, bus["hz"], sck=Pin(bus["sck"]), mosi=Pin(bus["mosi"]), miso=Pin(bus["miso"]))
    # An RC522 needs 100 ns. A PN532 has been reported to need 50 ms, and then 200 to start.
    is_slow = any(pad["reader"] == "pn532" for pad in profile["pads"])
    sleep_ms(50 if is_slow else 1)
    reset(1)
    sleep_ms(200 if is_slow else 1)
    all_pads = [
        Pad(pad["seat"] - 1 if pad["seat"] else CENTRE, _reader(pad, spi, select))
        for pad, select in zip(profile["pads"], selects)
    ]
    return Pads(all_pads, profile["power"]["fields"], table.on_tag, table.refresh)
