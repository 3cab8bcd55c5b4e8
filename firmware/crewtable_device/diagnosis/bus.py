"""Surveys the readers' wires. Pads are counted from 0, in the profile's order."""

import os
from time import sleep_ms

from machine import SPI, Pin

from crewtable_core.chips import Chip, name_in, named
from crewtable_core.symptoms import SLOWEST_HZ
from crewtable_device.boot.wiring import PN532_RESET_MS, PN532_START_MS
from crewtable_device.diagnosis.probes import PROBES, RESET_VALUES, Probe, Rc522Probe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ROUNDS = 6
_WITHOUT_PULLS = named(name_in(os.uname().machine)).input_only_pins


def pulled(number: int, pull: int) -> Pin:
    return Pin(number, Pin.IN) if number in _WITHOUT_PULLS else Pin(number, Pin.IN, pull)


def level_with(number: int, pull: int) -> int:
    pin = pulled(number, pull)
    sleep_ms(2)
    level: int = pin.value()
    return level


def _heard(data: bytes) -> str:
    if data == RESET_VALUES:
        return "reader"
    return "high" if min(data) == 255 else "noise" if max(data) else "low"


class Bus:
    def __init__(self, profile: "dict[str, Any]") -> None:
        self._wires = profile["spi"]
        self._pads = profile["pads"]

    def select_lines(self) -> "dict[str, Any]":
        """Never drives a pin high, since it may be shorted."""
        pins = [pad["cs"] for pad in self._pads]
        # The 10 kΩ outside is stronger than the pull-down within.
        unpulled = [pad for pad, pin in enumerate(pins) if not level_with(pin, Pin.PULL_DOWN)]
        grounded = [pad for pad, pin in enumerate(pins) if not level_with(pin, Pin.PULL_UP)]
        bridged = []
        for pad, pin in enumerate(pins):
            Pin(pin, Pin.OUT, value=0)
            for other in range(pad + 1, len(pins)):
                if other not in grounded and not level_with(pins[other], Pin.PULL_UP):
                    bridged.append((pad, other))
            Pin(pin, Pin.IN, Pin.PULL_UP)
        return {"unpulled": unpulled, "grounded": grounded, "bridged": bridged}

    def start(self, hz: int = SLOWEST_HZ) -> "list[Probe]":
        wires = self._wires
        self.selects = [Pin(pad["cs"], Pin.OUT, value=1) for pad in self._pads]
        sck, mosi, miso = Pin(wires["sck"]), Pin(wires["mosi"]), Pin(wires["miso"])
        # Pulled up, MISO is low only if something holds it there. That takes the pin from the bus,
        # and the port sets a bus up again only if it is stopped or its settings change.
        SPI(Chip.spi_bus, hz, sck=sck, mosi=mosi, miso=miso).deinit()
        pulled(wires["miso"], Pin.PULL_UP)
        self.spi = SPI(Chip.spi_bus, hz, sck=sck, mosi=mosi, miso=miso)
        self._reset()
        return [PROBES[p["reader"]](self.spi, cs) for p, cs in zip(self._pads, self.selects)]

    def _reset(self) -> None:
        reset = Pin(self._wires["reset"], Pin.OUT, value=0)
        sleep_ms(PN532_RESET_MS)  # whichever chip is really there
        reset(1)
        sleep_ms(PN532_START_MS)

    def survey(self) -> "dict[str, Any]":
        probes = self.start()
        idle = _heard(Probe(self.spi, None).listen())
        pads = [self._identify(pad, probe) for pad, probe in enumerate(probes)]
        if idle == "reader":
            # One that is always selected is caught in that first read, and takes no more writes.
            for facts, select in zip(pads, self.selects):
                probe = Rc522Probe(self.spi, select)
                probe.mark()
                facts["takes_writes"] = probe.is_marked()
            return {"idle": idle, "pads": pads, "bridged": []}
        alive = [
            pad for pad, facts in enumerate(pads) if facts["chip"] == self._pads[pad]["reader"]
        ]
        bridged = []
        for pad in alive:
            for other in alive:
                probes[other].wipe()
            probes[pad].mark()
            bridged += [
                (pad, other) for other in alive if other > pad and probes[other].is_marked()
            ]
        for pad in alive:
            probes[pad].mark()
        self._reset()
        for pad in alive:
            probes[pad].exchange(b"\0", 3)  # wakes a PN532
            pads[pad]["resets"] = not probes[pad].is_marked()
        return {"idle": idle, "pads": pads, "bridged": bridged}

    def _identify(self, pad: int, probe: Probe) -> "dict[str, Any]":
        facts: dict[str, Any] = {"heard": _heard(probe.listen()), "chip": None, "version": None}
        expected = self._pads[pad]["reader"]
        for chip in [expected] + [chip for chip in PROBES if chip != expected]:
            version = PROBES[chip](self.spi, self.selects[pad]).version()
            if version is not None:
                facts["chip"], facts["version"] = chip, version
                break
        if facts["chip"] == "rc522":
            facts["bursts"] = Rc522Probe(self.spi, self.selects[pad]).mixes_registers()
        return facts

    def fastest_clean_hz(self, clocks: "dict[int, list[int]]") -> "dict[int, int]":
        """For each pad, how far up its list of clocks every byte came back right; 0 for none."""
        probes, fastest = self.start(), {}
        for pad, rising in clocks.items():
            fastest[pad] = 0
            for hz in rising:
                self.spi.init(baudrate=hz)
                if not all(probes[pad].is_clean() for _ in range(_ROUNDS)):
                    self._reset()  # a garbled write may have set anything
                    break
                fastest[pad] = hz
        return fastest
