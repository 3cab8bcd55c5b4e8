"""From main.py until the first screen is whole, with and without a full logbook.

Modelled: virtual time on MicroPython, with interpreter time. Each figure is a median of starts.
"""

import json
from collections.abc import Iterator
from statistics import median

from benchmarks.commands import vector_lines
from benchmarks.groups.sync import journal_entries
from crewtable.crew import players, records
from crewtable.profile import load_profile
from crewtable.sim.stock import stock_journal
from crewtable.sim.table import VirtualTable

STARTS = 5
STILL_MS = 500
FULL_LOGBOOK = 5000


def _screen_changes(table: VirtualTable) -> bool:
    changes = table.board.oled.changes
    return table.wait_until(lambda: table.board.oled.changes != changes, STILL_MS)


def _ready_ms(table: VirtualTable) -> float:
    times = []
    for _ in range(STARTS):
        table.esp32.power_off()
        table.esp32.power_on()
        table.wait_ticks(1)
        ready_ms = table.now_ms
        while _screen_changes(table):
            ready_ms = table.now_ms
        times.append(ready_ms - (table.esp32.main_started_us or 0) / 1000)
    return median(times)


def measure() -> Iterator[tuple[str, float]]:
    scanned = [json.loads(line) for line in vector_lines("scanned")]
    longest = max(scanned, key=lambda record: (record["expect"]["tricks"], record["players"]))
    setup, steps = records.read_record(longest)
    profile = load_profile("table")
    with VirtualTable(profile, "micropython", seed=1, interpreter_time=True) as table:
        players.Crew(table, setup).sit_down()
        stock_journal(table, [])
        yield "ready_empty_ms", _ready_ms(table)
        stock_journal(table, journal_entries(FULL_LOGBOOK))
        yield "ready_ms", _ready_ms(table)
        crew = players.seat_crew(table, setup)
        for step in steps[: -setup.seats]:
            crew.act(step)
        table.gather()
        yield "resume_ms", _ready_ms(table)
