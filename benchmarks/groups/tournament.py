"""The director's commands on a small and a large event, and the box's part in a guided deal.

The figures of the box are modelled: virtual time on MicroPython, with interpreter time.
"""

import random
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.commands import command_seconds
from crewtable.logbook.database import Logbook, to_logged
from crewtable.profile import load_profile
from crewtable.sim.parts.button import Button
from crewtable.sim.table import VirtualTable
from crewtable.solver import solve
from crewtable.tournament import Board, Event, open_event
from crewtable.tournament.desk import Desk
from crewtable.tournament.event import Label
from crewtable_core import crew, journal
from crewtable_core.crew import actions, cards
from crewtable_core.crew.attempt import Attempt

EVENTS = {"small": (8, "1,5,9,12,17"), "large": (64, "1-50")}
PACE_MS = 1200  # to put a card down and take the next


def _fill(event: Event) -> None:
    """Every crew wins every mission at its last attempt."""
    for serial, deal in enumerate(event.order):
        played = Attempt(event.setup(4, deal))
        line = solve(played.setup).line
        wins = deal.attempt == event.rules.attempts
        for action in line if wins else [*line[:-1], (0, actions.GIVE_UP, 0, 0)]:
            played.act(*action)
        entry, entries = journal.Entry(crew.GAME, 0, serial, 0, 0), []
        for key in event.crews:
            entry.label, entry.body = Label(event.id, key, 1, deal).encode(), played.encode()
            entries.append(to_logged(entry.encode(), key))
        event.logbook.add(entries)


def _press(box: VirtualTable, button: Button) -> None:
    """At a person's pace, since interpreter time makes the firmware's ticks uneven."""
    button.press()
    box.wait(150)
    button.release()
    box.wait(850)


def _at_the_box(event: Event) -> Iterator[tuple[str, float]]:
    with VirtualTable(load_profile("box"), "micropython", seed=1, interpreter_time=True) as box:
        for name, job in (
            ("load_s", Desk(event.rules).load),
            ("sync_s", Desk(event.rules).collect),
        ):
            started = box.now_ms
            with box.link() as link:
                job(link, event.logbook)
            yield name, (box.now_ms - started) / 1000
        right_key = box.board.menu_buttons[2]
        for button in (right_key, *box.board.seat_buttons[:4], right_key):
            _press(box, button)
        started, answers = box.now_ms, []
        _press(box, right_key)
        assert box.screen.shows("M1 Deal")
        for card in random.Random(1).sample(cards.playing_cards(hard=False), 40):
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


def measure() -> Iterator[tuple[str, float]]:
    for size, (count, missions) in EVENTS.items():
        with TemporaryDirectory() as folder, Logbook(Path(folder, "logbook")) as logbook:
            command = "tournament", "--logbook", str(logbook.path)
            crews = [f"--crew=Crew {number}" for number in range(count)]
            options = f"--missions={missions}", "--seed=a benchmark's seed", *crews
            yield f"{size}_create_s", command_seconds(*command, "create", "Cup", *options, runs=1)
            event = open_event(logbook)
            if size == "small":
                yield from _at_the_box(event)
            _fill(event)
            yield f"{size}_results", logbook.count()
            yield f"{size}_standings_ms", 1000 * command_seconds(*command, "standings")
            started = perf_counter()
            assert not Board(open_event(logbook)).flags
            yield f"{size}_board_ms", 1000 * (perf_counter() - started)
