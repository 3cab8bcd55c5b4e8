"""Times what players wait for, on MicroPython with interpreter time: until the screen is whole.

A game is led up to the moment on CPython, which is quicker, and goes on from a copy of its flash.
"""

from collections.abc import Callable
from statistics import median

from crewtable.firmware.bundle import (
    PACKAGES,
    compiled_module,
    firmware_files,
    folded_code,
    module_name,
)
from crewtable.profile import load_profile
from crewtable.sim.esp32 import Flash
from crewtable.sim.table import VirtualTable

LEFT, MIDDLE, RIGHT = range(3)
TRIES = 3
STILL_MS = 600  # longer than a save
PRESS_MS = 150
NOTICE_MS = 3500


def timed_table(flash: Flash) -> VirtualTable:
    profile = load_profile("table")
    return VirtualTable(profile, "micropython", flash.copy(), seed=1, interpreter_time=True)


def _whole_at_ms(table: VirtualTable) -> float:
    def changes_again() -> bool:
        changes = table.board.oled.changes
        return table.wait_until(lambda: table.board.oled.changes != changes, STILL_MS)

    whole_at = table.now_ms
    while changes_again():
        whole_at = table.now_ms
    return whole_at


def answer_ms(table: VirtualTable, act: Callable[[], object], title: str) -> float:
    began = table.now_ms
    act()
    took = _whole_at_ms(table) - began
    assert title in table.screen.glance()[0], table.screen.glance()
    return took


def press_ms(table: VirtualTable, key: int, title: str) -> float:
    button, clock = table.board.menu_buttons[key], table.board.clock
    clock.at(clock.now_us + 1000 * PRESS_MS, button.release)
    return answer_ms(table, button.press, title)


def page_ms(table: VirtualTable, key: int, title: str) -> float:
    """Opens a page and goes back."""
    times = []
    for _ in range(TRIES):
        times.append(press_ms(table, key, title))
        press_ms(table, LEFT, "")
    return median(times)


def undo_ms(table: VirtualTable, title: str) -> float:
    """From the answer to its question."""
    press_ms(table, LEFT, "Menu")
    table.keys.highlight("Undo")
    press_ms(table, RIGHT, "Undo")
    return press_ms(table, RIGHT, title)


def start_ms(flash: Flash, with_loader: bool = True) -> float:
    """From main.py. Without the loader, each module is a file of its own."""
    table, times = timed_table(flash), []
    if not with_loader:
        data = {p: d for p, d in firmware_files(table.profile).items() if not p.endswith(".mpy")}
        for path, code in folded_code().items():
            if code or not path.endswith("__init__.py"):
                data[path[:-2] + "mpy"] = compiled_module(module_name(path), code.decode())
        table.flash.remove_folders(PACKAGES)
        table.flash.write_files(data)
    for _ in range(TRIES):
        table.esp32.power_on()
        table.wait_ticks(3)  # the start looks at the buttons once, before its loop does
        times.append(_whole_at_ms(table) - (table.esp32.main_started_us or 0) / 1000)
        table.esp32.power_off()
    return median(times)
