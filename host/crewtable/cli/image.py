from pathlib import Path

import click

from crewtable import whole_files
from crewtable.cli import options
from crewtable.cli.flash import image_option
from crewtable.cli.output import say, say_json
from crewtable.cli.terminal import BoardUser, Terminal
from crewtable.firmware.bundle import firmware_version
from crewtable.flashing import interpreter
from crewtable.flashing.image import dotted
from crewtable.installing.image_file import FLASH_SIZES, whole_image
from crewtable.profile import load_profile
from crewtable_core import chips

USUAL_SIZE = "4MB"
S3_WARNING = (
    f"Warning: no --flash-size was given, so this file is for {USUAL_SIZE}. Most S3 boards have"
    " more, and will never start with it. If the module says N8, make the file again with"
    " --flash-size 8MB, and for N16 with --flash-size 16MB."
)


@click.command()
@click.option(
    "--profile", "name", metavar="PROFILE", required=True, help="The wiring: a name or a TOML file."
)
@click.option(
    "--output", "-o", required=True, type=click.Path(path_type=Path), help="The new file."
)
@click.option(
    "--flash-size",
    "size",
    type=click.Choice(list(FLASH_SIZES), case_sensitive=False),
    help=f"The board's. The table does not start on any other. Default: {USUAL_SIZE}, which is too"
    " small for most S3 boards.",
)
@image_option
@options.as_json
def command(name: str, output: Path, size: str | None, image: Path | None, as_json: bool) -> None:
    """Make one file with MicroPython, firmware and profile, for any ESP flasher.

    Write it at address 0. It replaces a table's data: to update one, use `crewtable flash`.
    """
    profile = load_profile(name)
    chip = chips.named(profile.chip)
    flash_size = size or USUAL_SIZE
    whole_files.require_room(output)
    with Terminal(assume_yes=False) as terminal:
        micropython = interpreter.get_image(chip, image, BoardUser(terminal, ""))
    whole_files.write(output, whole_image(micropython, profile, FLASH_SIZES[flash_size]))
    if not size and chip is chips.ESP32_S3:
        say(S3_WARNING, err=True)
    if as_json:
        board = {"profile": profile.name, "chip": chip.name, "flash_size": flash_size}
        versions = {"firmware": firmware_version(), "micropython": dotted(micropython.version)}
        say_json({"file": str(output), "address": 0, **board, **versions})
        return
    # On standard error, since the file may be standard output.
    for line in (
        f"Made {output}: profile {profile.name}, MicroPython {dotted(micropython.version)}.",
        f"It starts only on the {chip.title} with exactly {flash_size} of flash."
        " `esptool flash-id` shows a board's size, and --flash-size picks another.",
        f"Write it at address 0, as in `esptool --chip {chip.name} write-flash 0 {output}`.",
        "That replaces a table's decks, settings, campaign and logs. `crewtable flash` keeps them.",
    ):
        say(line, err=True)
