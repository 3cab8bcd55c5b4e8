"""Measures on a board what the simulator's timing model assumes."""

from dataclasses import asdict
from typing import Any, NamedTuple

from crewtable.doctor.board import Board
from crewtable.sim.timing import Timing
from crewtable_core.workload import PYSTONES_PER_WORKLOAD

LEAST_WORKLOAD_US = 50  # under this the clock is a simulated one, which counts no computing
FILE_BYTES = 1024
NOTES = {
    "spi_read_extra_us": "what write_readinto takes more than write",
    "i2c_call_us": "needs the screen",
    "led_set_up_us": "for each write",
    "pystones_per_s": "estimated from a short workload",
    "flash_read_byte_us": "of a 1 KB file, with its opening and all calls",
    "flash_erase_us": "a whole save of 1 KB; the median of 15",
    "flash_slow_erase_us": "the slowest of those saves",
    "tag_power_up_us": "needs a card on an RC522; without the time to send a frame",
    "rc522_reset_us": "needs an RC522",
    "pn532_ack_us": "needs a PN532 that takes longer than its select_pause_us",
    "pn532_command_us": "needs a PN532 that takes longer than its select_pause_us",
}


class Figure(NamedTuple):
    name: str
    assumed: float
    measured: float | None
    note: str


def _pystones_per_s(board: Board) -> float | None:
    workload_us: float = board.ask("bench.workload_us()")
    if workload_us < LEAST_WORKLOAD_US:
        return None
    return PYSTONES_PER_WORKLOAD * 1e6 / workload_us


def measure(board: Board, pads: list[int], has_screen: bool) -> list[Figure]:
    """`pads` are those that work."""
    board.repl.run("bench = load('diagnosis.bench')")
    measured: dict[str, Any] = {"pystones_per_s": _pystones_per_s(board)}
    for group in ("bus", "leds", "serial", *["screen"] * has_screen):
        measured |= board.ask(f"bench.{group}(profile)")
    if board.facts["storage"].get("works") and not board.facts["storage"]["full"]:
        flash = board.ask(f"bench.flash({FILE_BYTES})")
        measured["flash_erase_us"] = flash["save_us"]
        measured["flash_slow_erase_us"] = flash["slowest_save_us"]
        measured["flash_read_byte_us"] = flash["read_us"] / FILE_BYTES
    kinds = {pad: board.profile.pads[pad].reader for pad in pads}
    for pad in {kind: pad for pad, kind in kinds.items()}.values():
        measured |= board.ask(f"bench.reader(profile, {pad})")
    if rc522s := [pad for pad, kind in kinds.items() if kind == "rc522"]:
        measured["tag_power_up_us"] = board.ask(f"air.Air(profile).power_up_us({rc522s})")
    return [
        Figure(name, round(value, 2), _rounded(measured.get(name)), _note(name, measured))
        for name, value in asdict(Timing()).items()
    ]


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 2 if value < 1000 else None)


def _note(name: str, measured: dict[str, Any]) -> str:
    return NOTES.get(name, "" if name in measured else "not measured apart")
