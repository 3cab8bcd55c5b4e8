"""Builds the drivers that a profile describes."""

import json
from time import sleep_us

from machine import I2C, SPI, Pin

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
    i2c = I2C(0, scl=Pin(oled["scl"]), sda=Pin(oled["sda"]), freq=oled["hz"])
    return Screen(Ssd1306(i2c, oled["address"]))


def _reader(pad: "Profile", spi: SPI, select: Pin) -> "Reader":
    from crewtable_device.drivers.rc522 import Rc522

    return Rc522(spi, select, pad["gain_db"])


def pads(profile: "Profile", table: "Table") -> Pads:
    bus = profile["spi"]
    # Every reader is deselected before any is spoken to, and all are reset together.
    selects = [Pin(pad["cs"], Pin.OUT, value=1) for pad in profile["pads"]]
    reset = Pin(bus["reset"], Pin.OUT, value=0)
    spi = SPI(2, bus["hz"], sck=Pin(bus["sck"]), mosi=Pin(bus["mosi"]), miso=Pin(bus["miso"]))
    sleep_us(10)
    reset(1)
    all_pads = [
        Pad(pad["seat"] - 1 if pad["seat"] else CENTRE, _reader(pad, spi, select))
        for pad, select in zip(profile["pads"], selects)
    ]
    return Pads(all_pads, profile["power"]["fields"], table.on_tag, table.refresh)
