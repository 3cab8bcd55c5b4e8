"""The commands that make an event and enter its crews."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import IO

import click

from crewtable.cli import options
from crewtable.cli.options import Decorated
from crewtable.cli.output import say
from crewtable.cli.tournament.shared import FILE, MAY_BE_SHOWN, say_event, with_event
from crewtable.errors import CrewtableError
from crewtable.games import shown
from crewtable.games.crew.mission_files import read_missions
from crewtable.games.crew.missions import campaign_missions
from crewtable.logbook.database import Logbook
from crewtable.tournament import (
    Board,
    Entrant,
    Event,
    add_crews,
    create_event,
    crew_list,
    events,
    notes,
)

SHORTEST_SEED = 12
MOST_NAMED = 10


def _crew_options(function: Decorated) -> Decorated:
    added: list[Callable[[Decorated], Decorated]] = [
        click.option(
            "--players",
            type=click.IntRange(2, 5),
            metavar="N",
            default=4,
            help="For a crew that gives no size; 4 by default.",
        ),
        click.option(
            "--crew", "names", multiple=True, metavar="NAME[,SIZE]", help="One crew. Repeatable."
        ),
        click.option(
            "--crews",
            "file",
            type=click.File("rb"),
            metavar="FILE",
            help="A CSV file; - to type it.",
        ),
    ]
    for option in added:
        function = option(function)
    return function


def _entrants(file: IO[bytes] | None, names: tuple[str, ...], players: int) -> list[Entrant]:
    listed = []
    if file:
        data = file.read(crew_list.MOST_BYTES + 1)
        listed = crew_list.read_crews(data, getattr(file, "name", "The list"), players)
    return listed + [crew_list.typed(name, players) for name in names]


def _mission_numbers(text: str) -> list[int]:
    numbers: list[int] = []
    for part in re.sub(r"\s*[-–]\s*", "-", text).replace(",", " ").split():
        match = re.fullmatch(r"([0-9]{1,3})(?:-([0-9]{1,3}))?", part)
        if not match or int(match[2] or match[1]) < int(match[1]):
            raise click.UsageError(f"--missions takes a list such as 3,7,10-12, not {shown(part)}.")
        numbers += range(int(match[1]), int(match[2] or match[1]) + 1)
    return numbers


@click.command()
@click.argument("name")
@_crew_options
@click.option("--missions", required=True, metavar="LIST", help="In order, such as 3,7,10-12.")
@click.option("--mission-file", type=FILE, help="A TOML file with your own missions.")
@click.option(
    "--attempts",
    type=click.IntRange(1, notes.MOST_ATTEMPTS),
    metavar="N",
    default=3,
    help="At each mission; 3 by default.",
)
@click.option(
    "--minutes",
    type=click.IntRange(1, notes.MOST_MINUTES),
    metavar="N",
    help="Each crew's playing time in all; no limit by default.",
)
@click.option(
    "--undo/--no-undo", default=False, help="Whether crews may take actions back; off by default."
)
@click.option("--hard", is_flag=True, help="Crews of three play the hard variant.")
@click.option("--seed", help="Gives the same deals again; random by default. Never stored.")
@options.logbook
@options.as_json
def create(
    name: str,
    file: IO[bytes] | None,
    names: tuple[str, ...],
    players: int,
    missions: str,
    mission_file: Path | None,
    attempts: int,
    minutes: int | None,
    undo: bool,
    hard: bool,
    seed: str | None,
    logbook_path: Path | None,
    as_json: bool,
) -> None:
    """Make an event, with winnable deals."""
    if seed is not None and (len(seed) < SHORTEST_SEED or not seed.isprintable()):
        raise click.UsageError(f"--seed takes {SHORTEST_SEED} or more characters, hard to guess.")
    known = campaign_missions() | (read_missions(mission_file) if mission_file else {})
    numbers = _mission_numbers(missions)
    for unknown in sorted(set(numbers) - known.keys()):
        raise CrewtableError(f"There is no mission {unknown}. `crewtable missions` lists them.")
    with Logbook(logbook_path) as logbook:
        event = create_event(
            logbook,
            name,
            _entrants(file, names, players),
            [known[number] for number in numbers],
            attempts=attempts,
            minutes=minutes,
            undo=undo,
            hard=hard,
            seed=seed,
        )
    say_event(event, as_json)
    if not as_json:
        # A heading that was taken for a crew shows here, at the front.
        names = tuple(crew.name for crew in event.crews.values())
        say(f"Crews: {'; '.join(names[:MOST_NAMED])}{'; ...' * (len(names) > MOST_NAMED)}")
        if len(event.deals) > 1:
            say("Each size of crew has its own deals and its own standings.")
        say("Next, plug in boxes and run: crewtable tournament load")


@click.command()
@_crew_options
@with_event
def add(
    event: Event, as_json: bool, file: IO[bytes] | None, names: tuple[str, ...], players: int
) -> None:
    """Enter late crews."""
    entrants, before = _entrants(file, names, players), Board(event)
    say_event(add_crews(event, entrants), as_json)
    if any(before.is_open(size, event.order[0]) for _, size in entrants):
        say(MAY_BE_SHOWN, err=True)


@click.command("list")
@options.logbook
@options.as_json
def list_events(logbook_path: Path | None, as_json: bool) -> None:
    """List the logbook's events, the latest last."""
    with Logbook(logbook_path) as logbook:
        for rules in events(logbook):
            say_event(Event(logbook, rules), as_json)
