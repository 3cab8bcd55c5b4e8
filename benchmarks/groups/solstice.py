"""Solstice on MicroPython: live heap, and modelled times at the end of a full record."""

from collections.abc import Iterator

from benchmarks.waiting import start_ms, timed_table, undo_ms
from crewtable.games.solstice import game, players, records
from crewtable.profile import load_profile
from crewtable.sim.table import START_MS, VirtualTable
from crewtable_core.games.solstice.match import PART_BYTES

KB = 1024
LINE_UP = {"captains": ["gokhan", "baltasar", "hilletje", "base"], "markers": [3, 3, 3, 0]}
# Run once in place of main.py, so that only the firmware knows the format of its state.
SCRIPT = """
from crewtable_device.loading import load
files = load("storage.files")
state = load("storage.opening").open_store()
state.begin(2)
state.save(files.read("/body"))
"""


def _play_turns(table: VirtualTable, turns: int) -> None:
    """Ending a turn takes one byte, so these make the longest log. The last one is played."""
    steps = [[turn % 4, "end"] for turn in range(turns - 1)]
    table.esp32.power_off()
    main, body = table.flash.read_files()["main.py"], game.to_body(LINE_UP | {"actions": steps})
    table.flash.write_files({"/main.py": SCRIPT.encode(), "/body": body})
    table.esp32.power_on()
    table.wait_until(lambda: table.esp32.state == "repl", START_MS)
    table.esp32.power_off()
    table.flash.write_files({"/main.py": main})
    table.switch_on()
    table.seat(len(steps) % 4).press()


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


def measure() -> Iterator[tuple[str, float]]:
    with VirtualTable(load_profile("table"), "micropython", seed=1) as table:
        table.change_game("solstice")
        players.seat_company(table, records.read_setup(LINE_UP))
        yield "first_turn_kb", _busiest_heap(table)
        _play_turns(table, PART_BYTES // 10)
        yield "resume_short_ms", start_ms(table.flash)
        _play_turns(table, PART_BYTES)
        full = table.flash.copy()
        table.restart()
        yield "live_kb", _busiest_heap(table)
        table.seat(0).press()  # this starts the next part
        assert table.screen.shows("▶2")
    yield "resume_ms", start_ms(full)
    with timed_table(full) as table:
        yield "undo_ms", undo_ms(table, "rnd")
