"""The director's commands. Those that reach boxes are in tournament_desk.py."""

import re
import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import IO

import click

from crewtable.cli import options, tournament_desk
from crewtable.cli.options import Decorated
from crewtable.cli.output import say, say_json, say_table
from crewtable.cli.tournament_desk import with_event
from crewtable.crew.mission_files import read_missions
from crewtable.crew.missions import campaign_missions
from crewtable.errors import CrewtableError
from crewtable.games import shown
from crewtable.logbook import exchange
from crewtable.logbook.database import Logbook
from crewtable.tournament import (
    TIE_BREAKS,
    Board,
    Entrant,
    Event,
    add_crews,
    create_event,
    crew_list,
    events,
    exports,
    merging,
    notes,
    tables,
)

FILE = click.Path(dir_okay=False, path_type=Path)
SHORTEST_SEED = 12
MAY_BE_SHOWN = "The others have finished some deals, so these may have been shown."


@click.group()
@options.logbook
@options.as_json
def command(logbook_path: Path | None, as_json: bool) -> None:
    """Run an event in which every crew gets the same deals.

    In order: create, load, sync, standings, export, release.
    """


for desk_command in tournament_desk.COMMANDS:
    command.add_command(desk_command)


def _say_table(table: tables.Table) -> None:
    if table.rows:
        say()
        say(table.title)
        say_table(table.headings, table.rows)


def _crew_options(function: Decorated) -> Decorated:
    added: list[Callable[[Decorated], Decorated]] = [
        click.option(
            "--players", type=click.IntRange(2, 5), default=4, help="A crew's usual size."
        ),
        click.option("--crew", "names", multiple=True, metavar="NAME[,SIZE]", help="Repeatable."),
        click.option("--crews", "file", type=click.File("rb"), help="A CSV file; - to type it."),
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


def _say_event(event: Event, as_json: bool) -> None:
    sizes = sorted(Counter(crew.players for crew in event.crews.values()).items())
    if as_json:
        crews = [{"crew": crew.name, "players": crew.players} for crew in event.crews.values()]
        say_json(event.rules.model_dump(exclude={"kind"}) | {"crews": crews})
        return
    counts = ", ".join(f"{count} crew{'s' * (count > 1)} of {size}" for size, count in sizes)
    say(f"{event.name}: {counts}. {tables.conditions(event)}")


@command.command()
@click.argument("name")
@_crew_options
@click.option("--missions", required=True, metavar="LIST", help="In order, such as 3,7,10-12.")
@click.option("--mission-file", type=FILE, help="A TOML file with your own missions.")
@click.option(
    "--attempts", type=click.IntRange(1, notes.MOST_ATTEMPTS), default=3, help="3 by default."
)
@click.option("--minutes", type=click.IntRange(1, notes.MOST_MINUTES), help="Of play, in all.")
@click.option("--undo/--no-undo", default=False, help="No undo by default.")
@click.option("--hard", is_flag=True, help="Crews of three play the hard variant.")
@click.option("--seed", help="To get the same deals again. Else random; it is never stored.")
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
    _say_event(event, as_json)
    if not as_json:
        if len(event.deals) > 1:
            say("Each size of crew has its own deals and its own standings.")
        say("Next, plug in boxes and run: crewtable tournament load")


@command.command()
@_crew_options
@with_event
def add(
    event: Event, as_json: bool, file: IO[bytes] | None, names: tuple[str, ...], players: int
) -> None:
    """Enter late crews."""
    entrants, before = _entrants(file, names, players), Board(event)
    _say_event(add_crews(event, entrants), as_json)
    if any(before.is_open(size, event.all_deals()[0]) for _, size in entrants):
        say(MAY_BE_SHOWN, err=True)


@command.command("list")
@options.logbook
@options.as_json
def list_events(logbook_path: Path | None, as_json: bool) -> None:
    """List the logbook's events, the latest last."""
    with Logbook(logbook_path) as logbook:
        for rules in events(logbook):
            _say_event(Event(logbook, rules), as_json)


@command.command()
@with_event
def status(event: Event, as_json: bool) -> None:
    """Show each crew's box, missing results, flags and rulings."""
    board = Board(event)
    if not as_json:
        _say_event(event, False)
        for table in (tables.boxes(board), tables.flags(board), tables.rulings(event)):
            _say_table(table)
        return
    for card in board.cards.values():
        flags = [{"deal": str(f.deal), "kind": f.kind, "settled": f.settled} for f in card.flags]
        say_json(
            {"crew": card.crew.name, "players": card.crew.players, "box": card.box}
            | {"state": card.state, "next": None if card.is_done else str(card.next)}
            | {"last_sync": exchange.iso(int(card.last_sync or 0))}
            | {"missing": list(map(str, card.missing)), "flags": flags}
            | {"rulings": [r.model_dump(exclude={"kind", "event", "crew"}) for r in card.rulings]}
        )


@command.command()
@click.option("--deals", is_flag=True, help="Compare the crews deal by deal.")
@with_event
def standings(event: Event, as_json: bool, deals: bool) -> None:
    """Rank the crews by the logbook's scoring."""
    board = Board(event)
    if as_json:
        for row in tables.deal_rows(board) if deals else tables.standing_rows(board):
            say_json(row)
        return
    say(event.name)
    for size in board.divisions:
        _say_table((tables.comparison if deals else tables.standings)(board, size))
    if not deals:
        say()
        say(tables.LEGEND)
        say(TIE_BREAKS)
    if count := len(tables.flags(board).rows):
        say(f"Open flags: {count}. See them with: crewtable tournament status")


@command.command()
@click.argument("crew")
@click.option("--reason", required=True, help="Kept with the ruling, and printed with the results.")
@click.option("--mission", type=int, help="The mission that it is about. Settles its flags.")
@click.option("--score", type=int, help="Sets that mission's score. Below 10 it counts as won.")
@click.option("--points", type=int, help="Adds to the total: a penalty, or negative a credit.")
@click.option("--withdraw", is_flag=True, help="Takes the crew out of the ranking.")
@click.option("--reinstate", is_flag=True, help="Takes a withdrawal back.")
@with_event
def rule(
    event: Event,
    as_json: bool,
    crew: str,
    reason: str,
    mission: int | None,
    score: int | None,
    points: int | None,
    withdraw: bool,
    reinstate: bool,
) -> None:
    """Append a ruling on CREW. With only a reason, it is a note."""
    offered: dict[notes.Action, int | None] = {"score": score, "points": points}
    offered |= {"withdraw": withdraw or None, "reinstate": reinstate or None}
    given = [(action, value) for action, value in offered.items() if value is not None]
    if len(given) > 1:
        raise click.UsageError("Give one of --score, --points, --withdraw and --reinstate.")
    action, value = given[0] if given else ("note", 0)
    before = Board(event)
    ruling = event.rule(action, reason, crew, mission, value)
    card = Board(event).cards[event.crew(crew).key]
    if reinstate and card.next and before.is_open(card.crew.players, card.next):
        say(MAY_BE_SHOWN, err=True)
    if as_json:
        say_json(ruling.model_dump() | {"crew": card.crew.name, "total": card.total})
    else:
        say(f"{card.crew.name}: {tables.decision(ruling)}. Its total is {card.total}.")


@command.command()
@click.option("--reason", default="The event is over.")
@click.confirmation_option(prompt="Closing ends play and opens every deal, for good. Close it?")
@with_event
def close(event: Event, as_json: bool, reason: str) -> None:
    """End the event for the crews that have not finished."""
    if not event.closed_at:
        event.rule("close", reason)
    if as_json:
        say_json({"event": event.id, "closed": True})
    else:
        say(f"{event.name} is closed. A box that is synced from now on is released too.")


@command.command()
@click.option(
    "--format",
    "form",
    type=click.Choice(["csv", "html"], case_sensitive=False),
    help="By default csv, or html for an .html file.",
)
@click.option("--deals", is_flag=True, help="In CSV, a row for each crew and deal.")
@click.option("--output", "-o", type=FILE)
@with_event
def export(event: Event, as_json: bool, form: str | None, deals: bool, output: Path | None) -> None:
    """Write the results as CSV, or as a page to print."""
    if as_json:
        raise click.UsageError("For JSON, use: crewtable tournament standings --json")
    board = Board(event)
    if form == "html" or (not form and output and output.suffix.lower() in (".html", ".htm")):
        data = exports.to_page(board).encode()
    else:
        rows = tables.deal_rows(board) if deals else tables.standing_rows(board)
        data = exports.to_csv(rows).encode("utf-8-sig" if output else "utf-8")  # Excel's mark
    if not output:
        sys.stdout.buffer.write(data)
        return
    try:
        if output.exists() and not output.read_bytes().startswith(data.splitlines()[0]):
            raise CrewtableError(f"{output} exists, and is no such export. Name another file.")
        output.write_bytes(data)
    except OSError as error:
        raise CrewtableError(f"Cannot write {output}: {error.strerror}.") from error


@command.command()
@click.argument("file", type=FILE)
@with_event
def share(event: Event, as_json: bool, file: Path) -> None:
    """Write the event to FILE, for another laptop to merge."""
    merging.share(event, file)
    if as_json:
        say_json({"event": event.id, "file": str(file)})
    else:
        say(f"Wrote {file}. It holds the deals, so keep it from the crews.")


@command.command()
@click.argument("files", nargs=-1, required=True, type=FILE)
@options.logbook
@options.as_json
def merge(files: tuple[Path, ...], logbook_path: Path | None, as_json: bool) -> None:
    """Take in another laptop's logbook or shared file."""
    with Logbook(logbook_path) as logbook:
        for path in files:
            merged = merging.merge(logbook, path)
            if as_json:
                say_json({"file": str(path), **merged._asdict()})
            else:
                say(f"{path}: {merged.attempts} new results, {merged.notes} other new entries.")
