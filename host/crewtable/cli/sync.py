import sys
from contextlib import suppress
from pathlib import Path

import click

from crewtable.cli import options
from crewtable.cli.output import say, say_json, say_steps
from crewtable.link.client import Link, connect
from crewtable.link.freed import Missing
from crewtable.link.sync import Synced, sync
from crewtable.link.watch import follow
from crewtable.logbook.database import Logbook
from crewtable_core.journal import EVENT_LABEL

MOST_LISTED = 10


def _progress(done: int, total: int) -> None:
    if total > 2 and sys.stderr.isatty():
        text = f"Copying the journal: {100 * done // total}%"
        click.echo(f"\r{text if done < total else ' ' * len(text)}\r", nl=False, err=True)


def _report_json(synced: Synced, logbook: Logbook) -> None:
    say_json(
        synced.status.reply
        | {
            "new": len(synced.added),
            "locked": synced.locked,
            "total": logbook.count(),
            "damaged": [damage._asdict() for damage in synced.damage],
            "missing": synced.missing.attempts if synced.missing else 0,
            "missing_in": [it._asdict() for it in synced.missing.keepers] if synced.missing else [],
            "trouble": synced.trouble or None,
            "confirmed": synced.confirmed,
            "logbook": str(logbook.path),
        }
    )


def _report_missing(missing: Missing) -> None:
    say(
        f"Missing from this logbook: {missing.attempts} older attempts. The table freed their space"
        " after another logbook had stored them.",
        err=True,
    )
    for keeper in missing.keepers:
        say(f"  Look in {keeper.logbook} on {keeper.computer}, synced {keeper.synced}.", err=True)
    say("Copy that logbook here, and run `crewtable logs import FILE`.", err=True)


def _report(synced: Synced, logbook: Logbook) -> None:
    status, count = synced.status, len(synced.added)
    news = f"{count} new attempt{'s' * (count > 1)}" if count else "nothing new"
    say(f"Table {status.table}: {news}. {logbook.count()} in {logbook.path}")
    if count <= MOST_LISTED:
        for attempt in synced.added:
            # The text names cards, and other crews may have yet to play that deal.
            is_secret = attempt.label.startswith(EVENT_LABEL.encode())
            say(f"  #{attempt.number} {'A tournament attempt.' if is_secret else attempt.text}")
    if synced.locked:
        say(
            f"Tournament attempts that are locked: {synced.locked}. They are kept here, and open"
            " once this logbook and the director's are merged."
        )
    for segment, offset, size in synced.damage:
        what = f"a damaged record: {size} bytes at {offset} in" if size else "the unreadable"
        say(f"Skipped {what} segment {segment} of the table's journal.", err=True)
    if synced.trouble:
        say(synced.trouble, err=True)
    if synced.missing:
        _report_missing(synced.missing)
    if status.game == "playing":
        say("A game is under way. It is logged when it ends.")
    elif status.game == "result":
        say("A result is still on the screen and can be undone. Press OK there, and sync again.")
    if status.full and synced.confirmed:
        say("The table's storage was nearly full. It can now reuse the space.")
    elif status.full:
        say("The table's storage is nearly full. Sync again to free it.")


def _watch(link: Link, logbook: Logbook, as_json: bool) -> None:
    chapter = None
    for event in follow(link, logbook):
        if isinstance(event, Synced):
            (_report_json if as_json else _report)(event, logbook)
            chapter = None
        elif as_json:
            say_json(event.to_json())
        else:
            for step in reversed(event.taken_back):
                say(f"  Taken back: {step.text}")
            chapter = say_steps(event.steps, chapter)


@click.command()
@options.port
@options.logbook
@options.as_json
@click.option("--watch", is_flag=True, help="Then follow the table live, until Ctrl-C.")
def command(port: str | None, logbook_path: Path | None, as_json: bool, watch: bool) -> None:
    """Copy a table's attempts into the logbook. A game under way is not disturbed.

    The exit status is 1 while this logbook lacks attempts that the table has freed.
    """
    with connect(port) as link, Logbook(logbook_path) as logbook:
        synced = sync(link, logbook, progress=_progress)
        (_report_json if as_json else _report)(synced, logbook)
        if watch:
            with suppress(KeyboardInterrupt):
                _watch(link, logbook, as_json)
    sys.exit(1 if synced.missing or synced.trouble else 0)
