"""The commands that show how an event stands."""

import sys
from pathlib import Path

import click

from crewtable.cli.output import say, say_json, say_table
from crewtable.cli.tournament.shared import FILE, as_dict, say_event, with_event
from crewtable.logbook.exports import iso
from crewtable.tournament import TIE_BREAKS, Board, Event, exports, tables


def _say_table(table: tables.Table) -> None:
    if table.rows:
        say()
        say(table.title)
        say_table(table.headings, table.rows)


@click.command()
@with_event
def status(event: Event, as_json: bool) -> None:
    """Show each crew's box, missing results, flags and rulings."""
    board = Board(event)
    if not as_json:
        say_event(event, False)
        for table in (tables.boxes(board), tables.flags(board), tables.rulings(event)):
            _say_table(table)
        return
    for card in board.cards.values():
        flags = [{"deal": str(f.deal), "kind": f.kind, "settled": f.settled} for f in card.flags]
        say_json(
            {"crew": card.crew.name, "players": card.crew.players, "box": card.box}
            | {"state": card.state, "next": None if card.is_done else str(card.next)}
            | {"last_sync": iso(int(card.last_sync or 0))}
            | {"missing": list(map(str, card.missing)), "flags": flags}
            | {"rulings": [as_dict(r, "kind", "event", "crew") for r in card.rulings]}
        )


@click.command()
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
    elif not any(card.results for card in board.cards.values()):
        say(tables.NO_RESULTS)
    if count := len(tables.flags(board).rows):
        say(f"Open flags: {count}. See them with: crewtable tournament status")


@click.command()
@click.option(
    "--format",
    "form",
    type=click.Choice(["csv", "html"], case_sensitive=False),
    help="By default csv, or html for an .html file.",
)
@click.option("--deals", is_flag=True, help="In CSV, a row for each crew and deal.")
@click.option("--output", "-o", type=FILE, help="Standard output by default.")
@with_event
def export(event: Event, as_json: bool, form: str | None, deals: bool, output: Path | None) -> None:
    """Write the results as CSV, or as a page to print."""
    if as_json:
        raise click.UsageError("For JSON, use: crewtable tournament standings --json")
    board = Board(event)
    if form == "html" or (not form and output and output.suffix.lower() in (".html", ".htm")):
        text = exports.to_page(board)
    else:
        text = exports.to_csv(board, deals=deals)
    if output:
        exports.save(text, output)
    else:
        sys.stdout.buffer.write(text.encode())
