"""Changes that may draw deals. They run in a process, since the solver would stall every page."""

from pathlib import Path
from typing import Any

from crewtable.language import say
from crewtable.logbook.database import Logbook
from crewtable.tournament import Board, Entrant, creating, crews, open_event, wording


def create(path: Path | None, settings: dict[str, Any]) -> tuple[str, list[str]]:
    """The event's id, and what to tell the director."""
    with Logbook(path) as logbook:
        event = creating.create_event(logbook, **settings)
        sizes = wording.sizes(crew.players for crew in event.crews.values())
        return event.id, [
            say("entries.created", event.name, sizes),
            *creating.about_shared_deals(event),
        ]


def add(path: Path | None, event_id: str, entrants: list[Entrant]) -> list[str]:
    with Logbook(path) as logbook:
        before = Board(open_event(logbook, event_id))
        crews.add_crews(before.event, entrants)
    sizes = [entrant.players for entrant in entrants]
    return [say("entries.added", wording.sizes(sizes)), *crews.about_replays(before, sizes)]


def change(path: Path | None, event_id: str, crew: str, changes: dict[str, Any]) -> list[str]:
    with Logbook(path) as logbook:
        return crews.change_crew(open_event(logbook, event_id), crew, **changes)
