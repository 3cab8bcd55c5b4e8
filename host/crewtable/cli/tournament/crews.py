"""The commands that change a crew's entry."""

import click

from crewtable.cli.output import say, say_json
from crewtable.cli.tournament.shared import say_all, with_event
from crewtable.tournament import Event, change_crew
from crewtable.tournament.names import read_members


def _say_crew(event: Event, key: str, told: list[str], as_json: bool) -> None:
    if as_json:
        crew = event.reopened().crews[key]
        say_json({"crew": crew.name, "players": crew.players, "members": crew.members})
    else:
        say_all(told)


@click.command()
@click.argument("crew")
@click.argument("name", metavar="NEW_NAME")
@with_event
def rename(event: Event, as_json: bool, crew: str, name: str) -> None:
    """Give CREW another name. Its results stay."""
    _say_crew(event, event.crew(crew).key, change_crew(event, crew, name=name), as_json)


@click.command()
@click.argument("crew")
@click.argument("size", type=click.IntRange(2, 5))
@with_event
def resize(event: Event, as_json: bool, crew: str, size: int) -> None:
    """Change the size of CREW, before it has played."""
    _say_crew(event, event.crew(crew).key, change_crew(event, crew, players=size), as_json)


@click.command()
@click.argument("crew")
@click.argument("names", metavar="[NAME]...", nargs=-1)
@click.option("--clear", is_flag=True, help="List nobody.")
@with_event
def players(event: Event, as_json: bool, crew: str, names: tuple[str, ...], clear: bool) -> None:
    """Name all the players of CREW, or show them."""
    if names and clear:
        raise click.UsageError("Give either names or --clear.")
    entered = event.crew(crew)
    if names or clear:
        told = change_crew(event, crew, members=read_members(names))
        _say_crew(event, entered.key, told, as_json)
    elif as_json:
        _say_crew(event, entered.key, [], as_json)
    else:
        say(f"{entered.name}: {', '.join(entered.members) or 'no players are listed'}.")
