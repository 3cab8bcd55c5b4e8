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

# As builders have reported them. An RC522's reset takes 100 ns.
PN532_RESET_MS = 50
PN532_START_MS = 200


def read_profile() -> "Profile":
    profile: Profile = json.loads(files.read("/profile.json"))
    return profile


def buttons(profile: "Profile", table: "Table") -> Buttons:
    return Buttons(profile["buttons"], table.on_key, table.on_seat)


def screen(profile: "Profile") -> Screen:
    oled = profile["screen"]
    return Screen(Ssd1306(Pin(oled["scl"]), Pin(oled["sda"]), oled["hz"], oled["address"]))


def _reader(pad: "Profile", spi: SPI, select: Pin, is_only_pad: bool) -> "Reader":
    if pad["reader"] == "pn532":
        from crewtable_device.drivers.pn532 import Pn532

        return Pn532(spi, select, is_only_pad)
    from crewtable_device.drivers.rc522 import Rc522

    return Rc522(spi, select, pad["gain_db"])


def _has_pn532(profile: "Profile") -> bool:
    return any(pad["reader"] == "pn532" for pad in profile["pads"])


def readers(profile: "Profile") -> "list[Reader]":
    bus = profile["spi"]
    # Every reader is deselected before any is spoken to, and all are reset together.
    selects = [Pin(pad["cs"], Pin.OUT, value=1) for pad in profile["pads"]]
    reset = Pin(bus["reset"], Pin.OUT, value=0)
    spi = SPI(2, bus["hz"], sck=Pin(bus["sck"]), mosi=Pin(bus["mosi"]), miso=Pin(bus["miso"]))
    is_slow = _has_pn532(profile)
    sleep_ms(PN532_RESET_MS if is_slow else 1)
    reset(1)
    sleep_ms(PN532_START_MS if is_slow else 1)
    return [_reader(pad, spi, cs, len(selects) == 1) for pad, cs in zip(profile["pads"], selects)]


def pads(profile: "Profile", table: "Table") -> Pads:
    all_pads = [
        Pad(pad["seat"] - 1 if pad["seat"] else CENTRE, reader)
        for pad, reader in zip(profile["pads"], readers(profile))
    ]
    # A PN532's listing halts the tags that it overhears, and cannot wake those that others halt.
    fields = 1 if _has_pn532(profile) else profile["power"]["fields"]
    return Pads(all_pads, fields, table.on_tag, table.refresh)
