import os
from pathlib import Path

import click

from crewtable import whole_files
from crewtable.cli import options
from crewtable.cli.output import say, say_json
from crewtable.cli.terminal import BoardUser, Terminal
from crewtable.errors import CrewtableError
from crewtable.flashing import archive
from crewtable.flashing.backup import back_up, free_name
from crewtable.link import ports


@click.command()
@click.argument("typed", metavar="[FILE]", default=".", type=click.Path())
@options.port
@options.as_json
def command(typed: str, port: str | None, as_json: bool) -> None:
    """Save a table's decks, settings, missions, campaign and logs in one ZIP file.

    FILE is a new file, or a folder to make one in. The default is the current folder.
    """
    file, folder = Path(typed), Path(os.path.dirname(typed))  # Path drops a final slash
    if not folder.is_dir():
        raise CrewtableError(f"There is no folder {folder}.")
    if not file.is_dir():
        whole_files.require_room(file)
    name = ports.choose_port(port)
    with Terminal(assume_yes=False) as terminal:
        backup = back_up(name, BoardUser(terminal, name))
    path = free_name(file, backup) if file.is_dir() else file
    archive.save(backup, path)
    if as_json:
        say_json({"table": backup.table, "file": str(path), "files": sorted(backup.files)})
    else:
        say(f"Saved table {backup.table} in {path}")
