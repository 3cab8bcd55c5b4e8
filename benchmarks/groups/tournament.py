"""The director's commands on events of three sizes, and the box's part in a guided deal.

The figures of the box are modelled: virtual time on MicroPython, with interpreter time.
"""

import random
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from openpyxl import Workbook

from benchmarks.commands import command_seconds
from benchmarks.events import SEED, SIZES, fill
from benchmarks.latency.play import timed_table
from crewtable.logbook.database import Logbook
from crewtable.profile import load_profile
from crewtable.sim.table import VirtualTable
from crewtable.tournament import Board, Event, open_event
from crewtable.tournament.desk import Desk
from crewtable.tournament.notes import MOST_CREWS_A_BOX
from crewtable.tournament.rounds import Job
from crewtable_core.games.crew import pack
from crewtable_core.tricks import cards

PACE_MS = 1200  # to put a card down and take the next


def _box() -> VirtualTable:
    return timed_table(load_profile("box"), seed=1)


def _visit_seconds(box: VirtualTable, job: Job, event: Event) -> float:
    started = box.now_ms
    with box.link() as link:
        job(link, event.logbook)
    return (box.now_ms - started) / 1000


def _at_the_box(event: Event) -> Iterator[tuple[str, float]]:
    with _box() as box:
        yield "load_s", _visit_seconds(box, Desk(event.rules).load, event)
        yield "sync_s", _visit_seconds(box, Desk(event.rules).collect, event)
        for press in (box.keys.right, *(seat.press for seat in box.seats[:4]), box.keys.right):
            press()
            box.wait(PACE_MS)
        started, answers = box.now_ms, []
        box.keys.right()
        box.wait(PACE_MS)
        assert box.screen.shows("M1 Deal")
        for card in random.Random(1).sample(pack.playing_cards(hard=False), 40):
            tapped = box.now_ms
            box.centre.put(cards.name(card))
            box.wait_until(lambda: any(seat.is_flashing for seat in box.seats), 1000)
            answers.append(box.now_ms - tapped)
            box.centre.clear()
            box.wait(PACE_MS)
        assert box.screen.shows("All dealt")
        yield "deal_s", (box.now_ms - started) / 1000
        yield "deal_card_to_light_ms", median(answers)
        yield "deal_card_to_light_worst_ms", max(answers)


def _turns(event: Event) -> Iterator[tuple[str, float]]:
    """With three crews on a box, and with the most."""
    desk = Desk(event.rules)
    for most, size in ((3, ""), (MOST_CREWS_A_BOX, "_largest")):
        with _box() as box:
            yield f"load_turns{size}_s", _visit_seconds(box, partial(desk.load, most=most), event)
            yield f"sync_turns{size}_s", _visit_seconds(box, desk.collect, event)
            box.keys.menu("Change crew")
            pressed = box.now_ms
            box.keys.right()
            assert box.wait_until(partial(box.screen.shows, "Your crew has"), 5000)
            yield f"change_crew{size}_ms", box.now_ms - pressed
            _visit_seconds(box, desk.release, event)


def _lists(folder: Path) -> Iterator[tuple[str, float]]:
    """Creates an event of one deal from a list, so that reading it is most of the time."""
    for count, size in ((100, ""), (1000, "_10x")):
        rows = [("Crew", "Players"), *((f"Crew {number}", "4") for number in range(count))]
        book = Workbook()
        for row in rows:
            book.worksheets[0].append(row)
        book.save(folder / "crews.xlsx")
        (folder / "crews.csv").write_text("\n".join(map(",".join, rows)))
        for form in ("csv", "xlsx"):
            words = (
                "create",
                "Cup",
                "--missions=1",
                "--attempts=1",
                f"--crews={folder}/crews.{form}",
            )
            yield f"list_{form}{size}_ms", _command_ms(folder / f"{form}{size}", *words, runs=1)


def _command_ms(logbook: Path, *words: str | Path, runs: int = 3) -> float:
    return 1000 * command_seconds("tournament", "--logbook", logbook, *words, runs=runs)


def _commands(path: Path) -> Iterator[tuple[str, float]]:
    """Those that change something run once, and last."""
    yield "standings", _command_ms(path, "standings")
    yield "status", _command_ms(path, "status")
    yield "export_csv", _command_ms(path, "export", "--deals", "-o", path.with_name("cup.csv"))
    yield "export_html", _command_ms(path, "export", "-o", path.with_name("cup.html"))
    stick = path.with_name("stick")
    yield "share", _command_ms(path, "share", stick, runs=1)
    yield "merge", _command_ms(path.with_name("second"), "merge", stick, runs=1)
    yield (
        "rule",
        _command_ms(path, "rule", "Crew 1", "--mission=1", "--reason=Why", "--json", runs=1),
    )
    yield "sheets", _command_ms(path, "sheets", "-o", path.with_name("sheets.html"))
    yield "add", _command_ms(path, "add", "--crew=Late,5", runs=1)  # a new size, so new deals
    yield "rename", _command_ms(path, "rename", "Late", "Later", runs=1)
    yield "result", _command_ms(path, "result", "Later", "1/1", "won", "--json", runs=1)
    yield "close", _command_ms(path, "close", "--yes", runs=1)


def measure() -> Iterator[tuple[str, float]]:
    with TemporaryDirectory() as folder:
        yield from _lists(Path(folder))
    for size, (count, missions) in SIZES.items():
        with TemporaryDirectory() as folder, Logbook(Path(folder, "logbook")) as logbook:
            options = [f"--missions={','.join(map(str, missions))}", f"--seed={SEED}"]
            options += [f"--crew=Crew {number}" for number in range(count)]
            yield f"create{size}_ms", _command_ms(logbook.path, "create", "Cup", *options, runs=1)
            event = open_event(logbook)
            if not size:
                yield from _at_the_box(event)
            elif size == "_10x":
                yield from _turns(event)
            else:  # ten times the missions
                with _box() as box:
                    yield "load_10x_s", _visit_seconds(box, Desk(event.rules).load, event)
            fill(event)
            assert not Board(event.reopened()).flags
            yield from ((f"{name}{size}_ms", ms) for name, ms in _commands(logbook.path))
