"""The commands that reach boxes."""

import re
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

import click

from crewtable.cli import options
from crewtable.cli.output import say, say_json
from crewtable.cli.tournament.shared import event_name, with_event
from crewtable.errors import CrewtableError
from crewtable.link import ports
from crewtable.logbook.database import Logbook
from crewtable.tournament import Board, Deal, Event, Scorecard, notes, open_event, rounds, tables
from crewtable.tournament.desk import Desk, Visit, release_any, unseen_deals

MINUTES = click.IntRange(0, notes.MOST_MINUTES)

many_ports = click.option(
    "--port", "given", multiple=True, metavar="PORT", help="Repeatable. By default, all found."
)
watching = click.option("--watch", is_flag=True, help="Serve boxes as they come, until Ctrl-C.")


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


def _say_who_waits(board: Board, named: list[Scorecard]) -> None:
    """`named` are the crews that were asked for, as they stood before."""
    waiting = sum(card.state == "waiting" for card in board.cards.values())
    say(f"Crews without a box: {waiting}." if waiting else "Every crew has a box, or is done.")
    for card in named:
        name = card.crew.name
        if card.is_done:
            say(f"{name} needs no box: {card.state}.")
        elif card.box:
            say(f"{name} has box {card.box} already. If that broke: crewtable tournament replace")
        elif board.cards[card.crew.key].state == "waiting":
            say(f"{name} got no box. Plug in a free one.")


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
    before = [Scorecard(event, crew) for crew in crews]
    job = partial(Desk(event.rules).load, crews=crews)
    all_served = _serve(job, given, watch, event.logbook.path, as_json)
    if not as_json:
        _say_who_waits(Board(event.reopened()), before)
    sys.exit(int(not all_served))


@click.command()
@many_ports
@watching
@with_event
def sync(event: Event, as_json: bool, given: tuple[str, ...], watch: bool) -> None:
    """Collect the results of all boxes that are plugged in."""
    sys.exit(int(not _serve(Desk(event.rules).collect, given, watch, event.logbook.path, as_json)))


def _deal(text: str) -> Deal:
    if not (match := re.fullmatch(r"\s*([0-9]{1,3})\s*/\s*([0-9]{1,3})\s*", text)):
        raise click.BadParameter("Name a mission and an attempt, such as 7/2.")
    return Deal(int(match[1]), int(match[2]))


def _ask_for_start(event: Event, card: Scorecard) -> Deal:
    """No default is safe: the broken box may have shown any deal since its last sync."""
    first, name = unseen_deals(event, card)[0], card.crew.name

    def begun(text: str) -> Deal | None:
        deal = None if text.strip().lower() == "none" else _deal(text)
        if deal not in event.positions:
            raise click.BadParameter(f"{event.name} has no deal {deal}.")
        return deal

    say(
        f"At its last sync, {tables.clock(card.last_sync)}, {name} had not begun {first}.", err=True
    )
    question = "Ask the crew: which deal did it begin last (MISSION/ATTEMPT, or none)?"
    last: Deal | None = click.prompt(question, value_proc=begun, prompt_suffix=" ", err=True)
    if not last:
        return event.order[0]
    is_over = last.attempt == event.rules.attempts or click.confirm(
        f"Did it win or abandon mission {last.mission}?", default=None, err=True
    )
    if not (start := event.deal_at(event.position_after(last, is_over))):
        raise CrewtableError(
            f"Then {name} has no deal left, and needs no box. Score what is missing with"
            " `crewtable tournament rule`."
        )
    return start


@click.command()
@click.argument("name", metavar="CREW")
@click.option(
    "--next",
    "start",
    type=_deal,
    metavar="MISSION/ATTEMPT",
    help="Its first deal not yet begun. Without it, the command asks.",
)
@click.option(
    "--minutes", type=MINUTES, metavar="N", help="Played on the broken box since its last sync."
)
@options.port
@with_event
def replace(
    event: Event,
    as_json: bool,
    name: str,
    start: Deal | None,
    minutes: int | None,
    port: str | None,
) -> None:
    """Put CREW on a spare box in place of its broken one."""
    crew, port = event.crew(name), ports.choose_port(port)
    if not start:
        start = _ask_for_start(event, Scorecard(event, crew))
        if minutes is None:
            minutes = click.prompt("Minutes played since that sync", type=MINUTES, err=True)
    job = partial(Desk(event.rules).replace, crew=crew, start=start, minutes=minutes or 0)
    sys.exit(int(not _serve(job, (port,), False, event.logbook.path, as_json)))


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
