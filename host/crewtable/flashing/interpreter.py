"""Installs MicroPython. The board's files stay unless the user has agreed to lose them."""

from pathlib import Path

from crewtable.errors import CrewtableError
from crewtable.flashing import loader, release
from crewtable.flashing.image import Image, dotted
from crewtable.flashing.loader import Probed
from crewtable.flashing.user import User
from crewtable_core.chips import Chip

LEAST_FLASH_BYTES = 4 << 20
ERASE_ADVICE = (
    "Copy off what you need with `mpremote cp -r : FOLDER`. Then `crewtable flash --erase` starts"
    " afresh."
)


def get_image(chip: Chip, file: Path | None, user: User) -> Image:
    if file:
        return release.from_file(file, chip)
    return release.pinned(chip, lambda done: user.progress("Downloading MicroPython", done))


def find_chip(port: str, user: User) -> Probed:
    user.progress("Looking for the chip's loader")
    chip = loader.probe(port)
    if chip.flash_bytes and chip.flash_bytes < LEAST_FLASH_BYTES:
        raise loader.wrong_chip(port, f"one with {chip.flash_bytes >> 20} MB of flash, not 4 MB")
    return chip


def keeps_files(chip: Probed, image: Image) -> bool:
    """littlefs mounts only at its old place and with its old size."""
    old, new = chip.layout, image.layout
    if old is None:  # blank, or a write was interrupted
        return True
    ends = {layout.files_end or chip.flash_bytes or LEAST_FLASH_BYTES for layout in (old, new)}
    return old.files == new.files and len(ends) == 1


def must_erase(chip: Probed, image: Image, runs_micropython: bool, user: User) -> bool:
    if keeps_files(chip, image):
        return False
    if runs_micropython:
        raise CrewtableError(
            f"MicroPython {dotted(image.version)} divides the flash differently from the one on"
            f" the board, and would not find its files. Nothing was changed. {ERASE_ADVICE}"
        )
    user.agree(
        "The board holds a program other than MicroPython, as new boards often do. That program"
        " and its data will be erased."
    )
    return True


def write(port: str, image: Image, erase: bool, user: User) -> None:
    stage = f"Writing MicroPython {dotted(image.version)}"
    user.progress("Erasing the board" if erase else stage)
    loader.write(port, image, erase, lambda done: user.progress(stage, done))
