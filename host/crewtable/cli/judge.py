import sys

import click

from crewtable.cli import options
from crewtable.cli.output import say
from crewtable.games import judging
from crewtable.games.record_files import json_line, read_lines


@click.command()
@click.argument("file")
@click.option(
    "--runtime",
    type=click.Choice(["cpython", "micropython"]),
    default="cpython",
    help="What runs the rules; cpython by default. micropython has the table's small heap.",
)
@options.as_json
def command(file: str, as_json: bool, runtime: str) -> None:
    """Give a verdict for each attempt record in FILE.

    FILE is JSON Lines; - is standard input. The exit status is 1 if any record is malformed.
    """
    failed, judged = False, None
    if runtime == "micropython":
        verdicts = judging.judge_lines_on_micropython(read_lines(file))
    else:
        verdicts = judging.judge_lines(read_lines(file), with_words=not as_json)
    for judged in verdicts:
        failed |= judged.verdict["result"] == judging.INVALID
        if as_json:
            sys.stdout.write(json_line(judged.verdict))
        else:
            say(judging.in_words(judged))
    sys.stdout.flush()
    if not judged:
        say(f"{file} holds no records.", err=True)
    sys.exit(int(failed))
