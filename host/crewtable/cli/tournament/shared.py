"""What several of the director's commands have in common."""

from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from crewtable.cli import options
from crewtable.cli.output import say, say_json
from crewtable.errors import CrewtableError
from crewtable.logbook.database import Logbook
from crewtable.tournament import Event, notes, open_event, wording
from crewtable.tournament.ledger import short_id
from crewtable.tournament.names import read_deal
from crewtable.tournament.rulings import Saved

FILE = click.Path(dir_okay=False, path_type=Path)
INTERNAL = "nth", "target", "seen", "replaces"  # fields of notes

event_name = click.option("--event", "event_name", metavar="NAME", help="The latest by default.")


class Typed(click.ParamType[Any]):
    """A value that the library reads. What it refuses is wrong usage."""

    name = "text"

    def __init__(self, read: Callable[[str], object]) -> None:
        self._read = read

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self._read(value)
        except CrewtableError as error:
            self.fail(str(error), param, ctx)


DEAL = Typed(read_deal)


def with_event(function: Callable[..., None]) -> Callable[..., None]:
    """Adds --event, --logbook and --json, and hands the command the open event."""

    @event_name
    @options.logbook
    @options.as_json
    @wraps(function)
    def opened(event_name: str | None, logbook_path: Path | None, **others: Any) -> None:
        with Logbook(logbook_path) as logbook:
            function(open_event(logbook, event_name), **others)

    return opened


def as_dict(note: notes.Note, *left_out: str) -> dict[str, Any]:
    return {key: value for key, value in vars(note).items() if key not in (*left_out, *INTERNAL)}


def say_all(lines: Iterable[str], *, err: bool = False) -> None:
    for line in lines:
        say(line, err=err)


def say_event(event: Event, as_json: bool) -> None:
    if as_json:
        crews = [{"crew": crew.name, "players": crew.players} for crew in event.crews.values()]
        say_json(as_dict(event.rules, "kind") | {"crews": crews})
    else:
        sizes = wording.sizes(crew.players for crew in event.crews.values())
        say(f"{event.name}: {sizes}. {wording.conditions(event)}")


def say_saved(saved: Saved, as_json: bool) -> None:
    its_id, card = short_id(saved.decision), saved.card
    assert card
    if as_json:
        outcome = {"crew": card.crew.name, "total": card.total, "id": its_id, "new": saved.is_new}
        say_json(as_dict(saved.decision) | outcome)
    else:
        say_all(saved.told)
        say(f'To take it back: crewtable tournament void {its_id} --reason "..."', err=True)
