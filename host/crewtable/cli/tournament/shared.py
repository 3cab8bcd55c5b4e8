"""What several of the director's commands have in common."""

from collections import Counter
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from crewtable.cli import options
from crewtable.cli.output import say, say_json
from crewtable.logbook.database import Logbook
from crewtable.tournament import Event, notes, open_event, tables

FILE = click.Path(dir_okay=False, path_type=Path)
MAY_BE_SHOWN = "The others have finished some deals, so these may have been shown."

event_name = click.option("--event", "event_name", metavar="NAME", help="The latest by default.")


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
    return {key: value for key, value in vars(note).items() if key not in left_out}


def say_event(event: Event, as_json: bool) -> None:
    sizes = sorted(Counter(crew.players for crew in event.crews.values()).items())
    if as_json:
        crews = [{"crew": crew.name, "players": crew.players} for crew in event.crews.values()]
        say_json(as_dict(event.rules, "kind") | {"crews": crews})
        return
    counts = ", ".join(f"{count} crew{'s' * (count > 1)} of {size}" for size, count in sizes)
    say(f"{event.name}: {counts}. {tables.conditions(event)}")
