"""Builds the drivers that a profile describes."""

import json
from time import sleep_ms

from machine import SPI, Pin

from crewtable_core.chips import I2C_BUS, SPI_BUS
from crewtable_device import loading
from crewtable_device.drivers.ssd1306 import Ssd1306
from crewtable_device.pads.pad import CENTRE, Pad
from crewtable_device.pads.scan import Scan
from crewtable_device.panel.screen import Screen
from crewtable_device.storage import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from crewtable_device.drivers.reader import Reader

    Profile = dict[str, Any]

# As builders have reported them. An RC522's reset takes 100 ns.
PN532_RESET_MS = 50
PN532_START_MS = 200


def read_profile() -> "Profile":
    profile: Profile = json.loads(files.read("/profile.json"))
    return profile


def screen(profile: "Profile") -> Screen:
    oled = profile["screen"]
    scl, sda = Pin(oled["scl"]), Pin(oled["sda"])
    return Screen(Ssd1306(I2C_BUS, scl, sda, oled["hz"], oled["address"]))


def _reader(pad: "Profile", spi: SPI, select: Pin, is_only_pad: bool) -> "Reader":
    """Only the drivers that the profile names are loaded."""
    driver = loading.load("drivers." + pad["reader"])
    if pad["reader"] == "pn532":
        reader: Reader = driver.Pn532(spi, select, is_only_pad)
    else:
        reader = driver.Rc522(spi, select, pad["gain_db"])
    return reader


def _has_pn532(profile: "Profile") -> bool:
    return any(pad["reader"] == "pn532" for pad in profile["pads"])


def readers(profile: "Profile") -> "list[Reader]":
    bus = profile["spi"]
    # Every reader is deselected before any is spoken to, and all are reset together.
    selects = [Pin(pad["cs"], Pin.OUT, value=1) for pad in profile["pads"]]
    reset = Pin(bus["reset"], Pin.OUT, value=0)
    sck, mosi, miso = Pin(bus["sck"]), Pin(bus["mosi"]), Pin(bus["miso"])
    spi = SPI(SPI_BUS, bus["hz"], sck=sck, mosi=mosi, miso=miso)
    is_slow = _has_pn532(profile)
    sleep_ms(PN532_RESET_MS if is_slow else 1)
    reset(1)
    sleep_ms(PN532_START_MS if is_slow else 1)
    return [_reader(pad, spi, cs, len(selects) == 1) for pad, cs in zip(profile["pads"], selects)]


def pads(profile: "Profile") -> Scan:
    all_pads = [
        Pad(pad["seat"] - 1 if pad["seat"] else CENTRE, reader)
        for pad, reader in zip(profile["pads"], readers(profile))
    ]
    # A PN532's listing halts the tags that it overhears, and cannot wake those that others halt.
    fields = 1 if _has_pn532(profile) else profile["power"]["fields"]
    return Scan(all_pads, fields)
