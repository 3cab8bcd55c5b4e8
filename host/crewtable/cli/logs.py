import sys
from pathlib import Path

import click

from crewtable import exchange
from crewtable.cli import options
from crewtable.cli.output import say_json, say_table
from crewtable.logbook import Logbook
from crewtable.record_files import json_line


@click.group(invoke_without_command=True)
@options.logbook
@options.as_json
@click.pass_context
def command(ctx: click.Context, logbook_path: Path | None, as_json: bool) -> None:
    """Show and export the logbook."""
    if ctx.invoked_subcommand:
        return
    with Logbook(logbook_path) as logbook:
        if as_json:
            for attempt in logbook.attempts():
                say_json(exchange.to_row(attempt))
        else:
            rows = [(a.number, a.players, a.text) for a in logbook.latest(20)]
            say_table(("#", "Players", "Attempt"), rows)


@command.command()
@click.option("--format", "form", type=click.Choice(["jsonl"]), default="jsonl")
@options.logbook
def export(form: str, logbook_path: Path | None) -> None:
    """Write every attempt to standard output."""
    with Logbook(logbook_path) as logbook:
        sys.stdout.writelines(json_line(exchange.to_record(a)) for a in logbook.attempts())
