"""Printing for commands. Text from files and tables cannot steer the terminal."""

import sys
from collections.abc import Iterable, Sequence

import click

from crewtable.games import Step
from crewtable.games.record_files import json_line
from crewtable.printable import printable


def say(text: str = "", *, err: bool = False) -> None:
    encoding = (sys.stderr if err else sys.stdout).encoding or "utf-8"
    click.echo(printable(text).encode(encoding, "backslashreplace").decode(encoding), err=err)


def confirm(question: str) -> None:
    """Ends the command unless the answer is yes."""
    click.confirm(printable(question), abort=True, err=True)


def say_json(value: object) -> None:
    click.echo(json_line(value), nl=False)


def say_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Columns of numbers are set right."""
    body = list(rows)
    numeric = [any(isinstance(row[i], int | float) for row in body) for i in range(len(headings))]
    lines = [[printable(str(cell)) for cell in row] for row in (headings, *body)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = zip(line, widths, numeric, strict=True)
        say("  ".join(c.rjust(w) if right else c.ljust(w) for c, w, right in cells).rstrip())


def say_steps(steps: Iterable[Step], chapter: str | None = None) -> str | None:
    """Starts each chapter with its heading, and returns the last one."""
    for step in steps:
        if step.chapter != chapter:
            chapter = step.chapter
            say(chapter)
        say(f"  {step.text}")
    return chapter
