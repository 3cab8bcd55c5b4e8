"""Which readers answer, and which wire keeps the others silent."""

from collections.abc import Iterator
from typing import Any

from crewtable.doctor.board import Board
from crewtable.doctor.findings import Finding
from crewtable.profile import Pad
from crewtable.profile.checks import PN532_MOST_HZ

BUS = "readers"
GENUINE_RC522 = (0x90, 0x91, 0x92)
# Each divides the ESP32's 80 MHz, so the clock is what it says.
CLOCKS_HZ = (100_000, 250_000, 500_000, 1_000_000, 2_000_000, 4_000_000, 5_000_000, 8_000_000)
MARKINGS = {
    "rc522": "An RC522's CS pin is marked SDA, and a header that is not soldered makes no contact.",
    "pn532": "Set a PN532's switch 1 off and 2 on, power it again, and wire reset to RSTPDN.",
}


def part_of(pad: Pad) -> str:
    return f"{pad.label} reader"


def cs_of(pad: Pad) -> str:
    return f"{pad.label} CS"


def in_mhz(hz: int) -> str:
    return f"{hz / 1e6:g} MHz"


class Readers:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._pads = board.profile.pads
        self._fault = board.wires.fault
        self.sound: list[int] = []  # the pads that are fit to try with a card

    def check(self) -> Iterator[Finding]:
        self._board.repl.run("wires = bus.Bus(profile)")
        lines = self._board.measure("select_lines", "wires.select_lines()")
        shorts = [self._stuck([pad]) for pad in lines["grounded"]]
        shorts += [self._bridged(*pair) for pair in lines["bridged"]]
        if not shorts:
            survey = self._board.measure("bus", "wires.survey()")
            shorts = [self._bridged(*pair) for pair in survey["bridged"]]
            if survey["idle"] == "reader":
                deaf = [
                    pad for pad, facts in enumerate(survey["pads"]) if not facts["takes_writes"]
                ]
                shorts = [self._stuck(deaf or list(range(len(self._pads))))]
        if shorts:
            yield from shorts
            yield Finding(
                BUS, "not_checked", "blocked", "Not checked further until that is mended."
            )
            return
        yield from self._check_answers(survey["idle"], survey["pads"])
        if self.sound:
            yield from self._check_clock()
        if len(self._pads) > 1:  # a lone reader does no harm by being selected
            yield from map(self._unpulled, lines["unpulled"])

    def _stuck(self, pads: list[int]) -> Finding:
        return self._fault(
            part_of(self._pads[pads[0]]) if len(pads) == 1 else BUS,
            "cs_stuck_low",
            "A reader is selected all the time, and talks over any others.",
            "Look for a short to GND on {}.",
            *(cs_of(self._pads[pad]) for pad in pads),
        )

    def _bridged(self, *pair: int) -> Finding:
        text, jobs = "Two readers are selected together.", (cs_of(self._pads[pad]) for pad in pair)
        return self._fault(BUS, "cs_bridged", text, "{} touch somewhere. Part them.", *jobs)

    def _unpulled(self, index: int) -> Finding:
        pad = self._pads[index]
        text = "Its CS line has no pull-up, so it may be selected while the ESP32 starts."
        fix = "Fit 10 kΩ from {} to the readers' 3.3 V."
        return self._fault(part_of(pad), "cs_pull_up", text, fix, cs_of(pad), status="warning")

    def _check_answers(self, idle: str, found: list[dict[str, Any]]) -> Iterator[Finding]:
        silent = [index for index, facts in enumerate(found) if not facts["chip"]]
        if len(silent) == len(found):
            yield self._all_silent(idle, {facts["heard"] for facts in found})
            return
        for index, facts in enumerate(found):
            if facts["chip"]:
                yield from self._answering(index, facts)
        if (
            len(silent) == len(found) - 1
            and silent
            and all(found[i]["heard"] == idle for i in silent)
        ):
            yield self._only_one(next(p for i, p in enumerate(self._pads) if i not in silent), idle)
        else:
            yield from (self._silent([self._pads[i]], idle, found[i]["heard"]) for i in silent)

    def _answering(self, index: int, facts: dict[str, Any]) -> Iterator[Finding]:
        pad, chip, version = self._pads[index], facts["chip"], facts["version"]
        part = part_of(pad)
        if chip != pad.reader:
            text = f"The profile has {pad.reader.upper()} here, but {chip.upper()} answers."
            fix = f'Flash a profile with reader = "{chip}" on {{}}.'
            yield self._fault(part, "wrong_reader", text, fix, cs_of(pad))
            return
        self.sound.append(index)
        if chip == "pn532":
            yield Finding(part, "ok", "reader", f"PN532, firmware {version >> 4}.{version & 15}.")
        elif version in GENUINE_RC522:
            yield Finding(part, "ok", "reader", f"RC522, version 0x{version:02X}.")
        else:
            text = (
                f"A clone of the RC522, version 0x{version:02X}. It will do if it reads stickers."
            )
            yield Finding(part, "ok", "clone", text)
        if not facts["resets"]:
            text, fix = "It does not reset.", "Check {} at this reader."
            yield self._fault(part, "reset_wire", text, fix, "reader reset")

    def _only_one(self, pad: Pad, idle: str) -> Finding:
        text = f"Only the {pad.label} reader answers. It may be holding MISO {idle}."
        fix = (
            "Unplug it and run this again. If the others then answer, take its {} through the"
            f" 74HC125 gate that {self._board.wires.named(cs_of(pad))} enables. If not, check the"
            " others' supply and wires."
        )
        return self._fault(BUS, "miso_held", text, fix, "MISO")

    def _all_silent(self, idle: str, heard: set[str]) -> Finding:
        return self._silent(list(self._pads), idle, heard.pop() if len(heard) == 1 else "noise")

    def _silent(self, pads: list[Pad], idle: str, heard: str) -> Finding:
        part = part_of(pads[0]) if len(pads) == 1 else BUS
        subject = "It does not answer" if len(pads) == 1 else "No reader answers"
        selects = [cs_of(pad) for pad in pads]
        marking = " ".join(dict.fromkeys(MARKINGS[pad.reader] for pad in pads))
        if heard in ("noise", "reader"):
            text = f"{subject} in a way that makes sense."
            fix = "Look for a loose contact on {}, or on GND."
            return self._fault(part, "garbled", text, fix, "SCK", "MOSI", "MISO", *selects)
        if heard != idle:
            text = f"{subject}, though MISO follows CS: commands do not arrive."
            return self._fault(part, "deaf", text, f"Check {{}}. {marking}", "SCK", "MOSI")
        if idle == "low" and len(pads) == len(self._pads):
            text = f"{subject}, and MISO stays low."
            fix = f"Measure 3.3 V at the module, and look for a short to GND on {{}}. {marking}"
            return self._fault(part, "missing", text, fix, "MISO", "reader reset", *selects)
        then = self._board.wires.named("MOSI", "SCK", "reader reset")
        fix = f"Measure 3.3 V at the module, and check {{}}; then {then}. {marking}"
        return self._fault(part, "missing", f"{subject}.", fix, "MISO", *selects)

    def _check_clock(self) -> Iterator[Finding]:
        hz = self._board.profile.spi.hz
        has_pn532 = any(pad.reader == "pn532" for pad in self._pads)
        rising = sorted(c for c in {*CLOCKS_HZ, hz} if c <= PN532_MOST_HZ or not has_pn532)
        quick = dict.fromkeys(self.sound, tuple(clock for clock in rising if clock >= hz))
        fastest = self._board.measure("fastest_clean_hz", f"wires.fastest_clean_hz({quick})")
        # The slow clocks take longest, and tell nothing new about a reader that is clean.
        if slow := {pad: rising[: rising.index(hz)] for pad in fastest if not fastest[pad]}:
            fastest.update(self._board.ask(f"wires.fastest_clean_hz({slow})"))
        limit = min(fastest.values())
        best = max((clock for clock in rising if 2 * clock <= limit), default=rising[0])
        for index in [index for index in self.sound if fastest[index] < hz]:
            self.sound.remove(index)
            text = f"Bits flip at the profile's {in_mhz(hz)}."
            if fastest[index]:
                text += f" It is clean up to {in_mhz(fastest[index])}."
            fix = "Shorten {} to this reader, and check its GND."
            fix += f" Or set spi.hz = {best:_} in your profile." * bool(limit)
            yield self._fault(part_of(self._pads[index]), "clock", text, fix, "SCK", "MOSI", "MISO")
        if limit >= hz:
            text = f"Clean up to {in_mhz(limit)}; the profile has {in_mhz(hz)}."
            text += f" The best with a margin is spi.hz = {best:_}."
            yield Finding("SPI clock", "ok", "clock_clean", text)
