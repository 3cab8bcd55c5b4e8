"""The tournament commands that reach boxes."""

import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial, wraps
from pathlib import Path
from typing import Any

import click

from crewtable.cli import options
from crewtable.cli.output import say, say_json
from crewtable.errors import CrewtableError
from crewtable.link import ports
from crewtable.logbook.database import Logbook
from crewtable.tournament import Board, Deal, Event, notes, open_event, rounds
from crewtable.tournament.desk import Desk, Visit, release_any

event_name = click.option("--event", "event_name", metavar="NAME", help="The latest by default.")
many_ports = click.option(
    "--port", "given", multiple=True, metavar="PORT", help="Repeatable. By default, all found."
)
watching = click.option("--watch", is_flag=True, help="Serve boxes as they come, until Ctrl-C.")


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


def _describe(visit: Visit) -> str:
    count = len(visit.synced.added)
    news = f"{count} new result{'s' * (count != 1)}"
    ahead = f"next is deal {visit.next}" if visit.next else "the crew is done"
    text = {
        "loaded": f"loaded; {ahead}.",
        "synced": f"{news}; {ahead}.",
        "released": f"{news}; the event is off the box.",
        "free": "it holds no event.",
        "foreign": "it holds another event, or a crew that this laptop has yet to merge.",
    }[visit.what]
    if visit.what == "synced" and visit.synced.status.game == "result":
        text += " A result is still on its screen: press OK there, and sync again."
    if restarted := sum(bool(attempt.restarts) for attempt in visit.synced.added):
        text += f" Attempts with a restart: {restarted}."
    if visit.synced.damage:
        text += " Part of its journal is damaged."
    return f"Box {visit.box}{f', {visit.crew.name}' if visit.crew else ''}: {text}"


def _report(port: str, visit: Visit | CrewtableError, as_json: bool) -> None:
    if isinstance(visit, CrewtableError):
        say(f"{port}: {visit}", err=True)
        if as_json:
            say_json({"port": port, "error": str(visit)})
    elif as_json:
        place = {"port": port, "box": visit.box, "crew": visit.crew and visit.crew.name}
        news = {"next": visit.next and str(visit.next), "new": len(visit.synced.added)}
        say_json(place | {"what": visit.what} | news)
    else:
        say(_describe(visit))


def _serve(job: rounds.Job, given: tuple[str, ...], watch: bool, path: Path, as_json: bool) -> bool:
    """True if every box was served."""
    if watch and given:
        raise click.UsageError("--watch finds the ports itself.")
    if watch:
        say("Plug boxes in as they come. Ctrl-C ends this.", err=True)
        with suppress(KeyboardInterrupt):
            for port, visit in rounds.serve_arrivals(job, ports.find_ports, path):
                _report(port, visit, as_json)
        return True
    failed = False
    found = given or ports.find_ports() or [ports.choose_port(None)]
    for port, visit in rounds.serve_all(job, found, path):
        _report(port, visit, as_json)
        failed |= isinstance(visit, CrewtableError)
    return not failed


@click.command()
@click.argument("names", metavar="[CREW]...", nargs=-1)
@many_ports
@watching
@with_event
def load(
    event: Event, as_json: bool, names: tuple[str, ...], given: tuple[str, ...], watch: bool
) -> None:
    """Put the event on free boxes, each for one crew."""
    crews = [event.crew(name) for name in names]
    job = partial(Desk(event.rules).load, crews=crews)
    all_served = _serve(job, given, watch, event.logbook.path, as_json)
    cards = Board(Event(event.logbook, event.rules)).cards
    if not as_json:
        waiting = sum(card.state == "waiting" for card in cards.values())
        say(f"Crews without a box: {waiting}." if waiting else "Every crew has a box.")
        for crew in crews:
            say(f"{crew.name}: {cards[crew.key].state}, with box {cards[crew.key].box or 'none'}.")
    sys.exit(int(not all_served))


@click.command()
@many_ports
@watching
@with_event
def sync(event: Event, as_json: bool, given: tuple[str, ...], watch: bool) -> None:
    """Collect the results of all boxes that are plugged in."""
    sys.exit(int(not _serve(Desk(event.rules).collect, given, watch, event.logbook.path, as_json)))


@click.command()
@click.argument("name", metavar="CREW")
@click.option("--next", "start", metavar="MISSION/ATTEMPT", help="Its first deal not yet begun.")
@click.option(
    "--minutes",
    type=click.IntRange(0, notes.MOST_MINUTES),
    default=0,
    help="Played on the broken box since its last sync.",
)
@options.port
@with_event
def replace(
    event: Event, as_json: bool, name: str, start: str | None, minutes: int, port: str | None
) -> None:
    """Put CREW on a spare box in place of its broken one."""
    match = re.fullmatch(r"\s*([0-9]{1,3})\s*/\s*([0-9]{1,3})\s*", start or "")
    if start and not match:
        raise click.UsageError("--next takes a mission and an attempt, such as 7/2.")
    deal = Deal(int(match[1]), int(match[2])) if match else None
    job = partial(Desk(event.rules).replace, crew=event.crew(name), start=deal, minutes=minutes)
    sys.exit(int(not _serve(job, (ports.choose_port(port),), False, event.logbook.path, as_json)))


@click.command()
@click.option("--any", "any_event", is_flag=True, help="Whatever event, ending an attempt too.")
@many_ports
@watching
@event_name
@options.logbook
@options.as_json
def release(
    any_event: bool,
    given: tuple[str, ...],
    watch: bool,
    event_name: str | None,
    logbook_path: Path | None,
    as_json: bool,
) -> None:
    """Sync boxes, and take the event off them. Their home campaigns come back."""
    with Logbook(logbook_path) as logbook:
        job: rounds.Job = release_any
        if not any_event:
            job = partial(Desk(open_event(logbook, event_name).rules).collect, release=True)
    sys.exit(int(not _serve(job, given, watch, logbook.path, as_json)))


COMMANDS = load, sync, replace, release
