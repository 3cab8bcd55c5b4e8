from pathlib import Path

import click

from crewtable.cli import flash, options
from crewtable.cli.terminal import BoardUser, Terminal
from crewtable.flashing import archive
from crewtable.flashing.backup import restore
from crewtable.link import ports
from crewtable.logbook.database import Logbook


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@options.port
@flash.profile_option
@flash.image_option
@flash.yes_option
@options.logbook
@options.as_json
def command(
    file: Path,
    port: str | None,
    profile: str | None,
    image: Path | None,
    yes: bool,
    logbook_path: Path | None,
    as_json: bool,
) -> None:
    """Put a backup on a table or a new board, with this crewtable's firmware.

    What the table holds now is first saved beside the logbook, and its attempts in the logbook.
    """
    backup, wishes = archive.load(file), flash.checked_wishes(profile, image)
    name = ports.choose_port(port)
    with Terminal(yes) as terminal, Logbook(logbook_path) as logbook:
        user = BoardUser(terminal, name)
        user.tell(f"Restoring table {backup.table} as it was at {backup.made}.")
        installed = restore(name, backup, wishes, logbook, user)
    flash.report(installed, as_json)
