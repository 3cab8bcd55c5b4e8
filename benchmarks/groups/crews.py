"""Changing crew at the table and from the computer, with two crews and with the most.

Modelled, on MicroPython with interpreter time. Each crew has played all 50 missions.
"""

from collections.abc import Iterator

from benchmarks.waiting import LEFT, RIGHT, press_ms, timed_table
from crewtable.crews import paper
from crewtable.crews.details import Details
from crewtable.crews.table import TableCrews
from crewtable.link.roster import read_roster
from crewtable.profile import load_profile
from crewtable.sim.table import VirtualTable
from crewtable_core.crews import MOST_CREWS

SIZES = {"": 2, "_most": MOST_CREWS}
PLAYED = paper.Sheet([paper.Entry(mission, 2, False, "won") for mission in range(1, 50)])


def _change_ms(table: VirtualTable) -> float:
    """The screen stands still for longer than other presses are waited for."""
    began = table.now_ms
    table.keys.right()
    assert table.wait_until(lambda: "Start" in table.screen.glance()[-1], 5000)
    return table.now_ms - began


def measure() -> Iterator[tuple[str, float]]:
    for size, count in SIZES.items():
        with VirtualTable(load_profile("table"), seed=1) as stocked, stocked.link() as link:
            crews = TableCrews(link)
            for number in range(count):
                crews.add(Details(f"Crew {number}", ["Ada", "Bo", "Cy", "Di"]))
                crews.start(crews.find(f"Crew {number}"), PLAYED, None)
        with timed_table(stocked.flash) as table:
            press_ms(table, LEFT, "Menu")
            yield f"list{size}_ms", press_ms(table, RIGHT, "")
            yield f"change{size}_ms", _change_ms(table)
            with table.link() as link:
                began = table.now_ms
                read_roster(link)
                yield f"read{size}_ms", table.now_ms - began
                began, crews = table.now_ms, TableCrews(link)
                crews.change(crews.find(None), Details("Renamed"))
                yield f"rename{size}_ms", table.now_ms - began
