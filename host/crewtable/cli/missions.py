from collections.abc import Iterable, Mapping
from pathlib import Path

import click

from crewtable.cli import options
from crewtable.cli.output import say, say_json, say_table
from crewtable.errors import CrewtableError
from crewtable.games.crew import briefing, table_missions, words
from crewtable.games.crew.mission_files import read_missions, to_toml
from crewtable.games.crew.mission_notes import notes
from crewtable.games.crew.missions import campaign_missions, is_custom, mission_table
from crewtable.link.client import Link, connect
from crewtable_core.games.crew.mission import Mission

FILE = click.Path(dir_okay=False, path_type=Path)
from_table = click.option("--table", is_flag=True, help="Ask the table; --port implies this.")


def _missions(file: Path | None, table: bool, port: str | None) -> Mapping[int, Mission]:
    if file and table:
        raise click.UsageError("FILE and --table exclude each other.")
    if file:
        return read_missions(file)
    if not (table or port):
        return campaign_missions()
    with connect(port) as link:
        return table_missions.read_campaign(link) | table_missions.read_custom(link)


def _say_missions(missions: Iterable[Mission], as_json: bool) -> None:
    rows = []
    for mission in sorted(missions, key=lambda mission: mission.number):
        text, custom = " ".join(briefing.describe(mission)), is_custom(mission)
        if as_json:
            say_json(mission_table(mission) | {"custom": custom, "text": text})
        title = f"{mission.title}: " if mission.title else ""
        rows.append((mission.number, f"{'(custom) ' * custom}{title}{text}"))
    if not as_json:
        say_table(("#", "Mission"), rows)


@click.group(invoke_without_command=True)
@options.port
@options.as_json
@click.pass_context
def command(ctx: click.Context, port: str | None, as_json: bool) -> None:
    """List, check and push missions of The Crew. Alone, this lists them."""
    if not ctx.invoked_subcommand:
        _say_missions(_missions(None, False, port).values(), as_json)


@command.command("list")
@click.argument("file", type=FILE, required=False)
@from_table
@options.port
@options.as_json
def list_missions(file: Path | None, table: bool, port: str | None, as_json: bool) -> None:
    """List the campaign's missions, or those in FILE or on the table."""
    _say_missions(_missions(file, table, port).values(), as_json)


@command.command()
@click.argument("number", type=int)
@click.argument("file", type=FILE, required=False)
@from_table
@options.port
@options.as_json
def show(number: int, file: Path | None, table: bool, port: str | None, as_json: bool) -> None:
    """Show a mission in words and as TOML, from which to start your own."""
    mission = _missions(file, table, port).get(number)
    if not mission:
        if file or table or port:
            raise CrewtableError(f"{file or 'The table'} has no mission {number}.")
        raise CrewtableError(
            f"The campaign has no mission {number}. For a custom one, name its file or add --table."
        )
    if as_json:
        _say_missions([mission], as_json)
        return
    for line in (*(f"# {text}" for text in briefing.describe(mission)), *to_toml(mission)):
        say(line)


@command.command()
@click.argument("file", type=FILE)
@options.as_json
def check(file: Path, as_json: bool) -> None:
    """Check the missions in FILE, and say each in words."""
    missions = read_missions(file)
    _say_missions(missions.values(), as_json)
    for note in notes(missions):
        say(note, err=True)
    if not as_json:
        say(f"{words.counted(len(missions), 'mission')}, no mistakes.")


def _store(link: Link, missions: Mapping[int, Mission], as_json: bool) -> None:
    if link.hello().game == "playing":
        say("A game is under way. It stays as it is; this may wait for its trick to end.", err=True)
    table_missions.write_custom(link, missions)
    if as_json:
        say_json({"custom": sorted(missions)})
    else:
        say(f"Custom missions on the table: {', '.join(map(str, sorted(missions))) or 'none'}.")


@command.command()
@click.argument("file", type=FILE)
@click.option("--replace", is_flag=True, help="Also remove custom missions that are not in FILE.")
@options.port
@options.as_json
def push(file: Path, replace: bool, port: str | None, as_json: bool) -> None:
    """Put the missions in FILE on the table.

    They take the place of any with the same numbers.
    """
    missions = read_missions(file)
    with connect(port) as link:
        _store(link, missions if replace else table_missions.read_custom(link) | missions, as_json)


@command.command()
@click.argument("numbers", type=int, nargs=-1, required=True)
@options.port
@options.as_json
def remove(numbers: tuple[int, ...], port: str | None, as_json: bool) -> None:
    """Take custom missions off the table. A campaign mission that one overrode comes back."""
    with connect(port) as link:
        missions = table_missions.read_custom(link)
        for number in set(numbers):
            if not missions.pop(number, None):
                raise CrewtableError(f"The table has no custom mission {number}. Nothing changed.")
        _store(link, missions, as_json)
