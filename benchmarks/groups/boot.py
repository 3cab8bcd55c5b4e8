"""From main.py until the first screen is whole. Modelled, on MicroPython with interpreter time."""

from collections.abc import Iterator

from benchmarks.groups.sync import journal_entries
from benchmarks.groups.waits import longest_attempt
from benchmarks.waiting import start_ms
from crewtable.games.crew import players
from crewtable.profile import load_profile
from crewtable.sim.esp32 import Flash
from crewtable.sim.stock import stock_journal
from crewtable.sim.table import VirtualTable
from crewtable_core.tricks import actions

LOGBOOKS = {"ready_empty_ms": 0, "ready_500_ms": 500, "ready_ms": 5000}
UNDOS = 30


def measure() -> Iterator[tuple[str, float]]:
    setup, steps = longest_attempt()
    flash = Flash(size=3 << 20)  # CPython needs the firmware as sources, which take a block each
    with VirtualTable(load_profile("table"), flash=flash, seed=1) as table:
        players.Crew(table, setup).sit_down()
        for name, attempts in LOGBOOKS.items():
            stock_journal(table, journal_entries(attempts) if attempts else [])
            yield name, start_ms(table.flash)
        yield "ready_without_loader_ms", start_ms(table.flash, with_loader=False)
        crew = players.seat_crew(table, setup)
        for step in steps[: -setup.seats]:
            crew.act(step)
        yield "resume_ms", start_ms(table.flash)
        last = crew.attempt.last_action()
        assert last
        for _ in range(UNDOS):
            crew.act((last[0], actions.UNDO, 0, 0))
            crew.act(last)
        yield "resume_after_undos_ms", start_ms(table.flash)
