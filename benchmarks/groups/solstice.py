"""Solstice on MicroPython: live heap, and modelled times at the end of a full record."""

from collections.abc import Iterator

from crewtable.profile import load_profile
from crewtable.sim.table import START_MS, VirtualTable
from crewtable.solstice import game, players, records
from crewtable_core.solstice.match import PART_BYTES

KB = 1024
REST_MS = 300
LINE_UP = {"captains": ["gokhan", "baltasar", "hilletje", "base"], "markers": [3, 3, 3, 0]}
# Run once in place of main.py, so that only the firmware knows the format of its state.
SCRIPT = """
from crewtable_device import files, store
state = store.Store()
state.begin(2)
state.save(files.read("/body"))
"""


def _stock_long_game(table: VirtualTable) -> None:
    """Ending a turn takes one byte, so these make the longest replay."""
    steps = [[turn % 4, "end"] for turn in range(PART_BYTES)]
    table.esp32.power_off()
    main, body = table.flash.read_files()["main.py"], game.to_body(LINE_UP | {"actions": steps})
    table.flash.write_files({"/main.py": SCRIPT.encode(), "/body": body})
    table.esp32.power_on()
    table.wait_until(lambda: table.esp32.state == "repl", START_MS)
    table.esp32.power_off()
    table.flash.write_files({"/main.py": main})


def _busiest_heap(table: VirtualTable) -> float:
    """With a host watching, and the card guide open over a seat's list."""
    with table.link() as link:
        link.watch(b"?")
    table.keys.right()
    peak = table.esp32.heap().firmware
    table.keys.left()
    table.keys.menu("Card guide")
    peak = max(peak, table.esp32.heap().firmware)
    table.keys.left()
    table.keys.left()
    return peak / KB


def _press_until(table: VirtualTable, key: int, title: str) -> float:
    table.wait(REST_MS)
    button = table.board.menu_buttons[key]
    button.press()
    began = table.now_ms
    assert table.wait_until(lambda: title in table.screen.glance()[0], START_MS)
    button.release()
    return table.now_ms - began


def measure() -> Iterator[tuple[str, float]]:
    profile = load_profile("table")
    with VirtualTable(profile, "micropython", seed=1) as table:
        table.change_game("solstice")
        players.seat_company(table, records.read_setup(LINE_UP))
        yield "first_turn_kb", _busiest_heap(table)
        _stock_long_game(table)
        full = table.flash.copy()
        table.switch_on()
        yield "live_kb", _busiest_heap(table)
        table.seat(0).press()  # this starts the next part
        assert table.screen.shows("▶2")
    timed = VirtualTable(profile, "micropython", full, install=False, interpreter_time=True)
    began = timed.now_ms
    with timed:
        yield "resume_ms", timed.now_ms - began
        _press_until(timed, 0, "Menu")
        _press_until(timed, 2, "Undo")
        yield "undo_ms", _press_until(timed, 2, "rnd")
