"""Talks to the chip's ROM loader through esptool, which is GPL and so runs as its own program."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from crewtable.errors import CrewtableError
from crewtable.flashing import image
from crewtable.flashing.image import Image, Layout
from crewtable.link import ports
from crewtable_core import chips

FAST_BAUDS = (921_600, 460_800)  # not every bridge, driver and cable manages these
RESET_PULSE_S = 0.1
PLAIN_OUTPUT = {"NO_COLOR": "1", "TERM": "dumb", "COLUMNS": "200", "PYTHONIOENCODING": "utf-8"}


class Probed(NamedTuple):
    chip: chips.Chip
    flash_bytes: int | None
    layout: Layout | None


class TransferFailed(CrewtableError):
    """The loader answered, so a slower line may do."""


def wrong_chip(port: str, chip: str) -> CrewtableError:
    return CrewtableError(
        f"The board on {port} is {chip}. The table needs a classic ESP32 or an ESP32-S3, with"
        " 4 MB of flash or more. Nothing was changed."
    )


def our_chip(port: str, name: str) -> chips.Chip:
    try:
        return chips.named(name.lower())
    except KeyError:
        raise wrong_chip(port, f"an {name.upper()}") from None


def _failure(port: str, output: str) -> CrewtableError:
    words = " ".join(output.split())
    if "Failed to connect" in words:
        return CrewtableError(
            f"No ESP32 answers on {port}. Run this again and hold the board's BOOT button until"
            " MicroPython is being written. If that fails, check the port, try another cable, and"
            " unplug the wires on GPIO 0, 2 and 12."
        )
    if "Could not open" in words:
        return CrewtableError(f"Cannot open {port}: it is busy or was unplugged.")
    reason = re.split(r"error occurred: |ERROR: ", words)[-1][-200:].rstrip(".")
    return TransferFailed(
        f"esptool failed on {port}: {reason}. Use a short cable and no hub, and run this again."
    )


def _esptool(port: str, baud: int, arguments: list[str], on_line: Callable[[str], None]) -> str:
    """Leaves the chip in its loader, so that a board without auto-reset needs BOOT only once."""
    settings = "--port", port, "--baud", str(baud), "--after", "no-reset"
    lines = []
    with subprocess.Popen(
        [sys.executable, "-P", "-u", "-m", "esptool", *settings, *arguments],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        env=os.environ | PLAIN_OUTPUT,
    ) as process:
        try:
            for line in process.stdout or ():
                lines.append(line)
                on_line(line)
        except BaseException:
            process.kill()
            raise
    if process.returncode:
        raise _failure(port, "".join(lines))
    return "".join(lines)


def probe(port: str) -> Probed:
    found = []

    def note_chip(line: str) -> None:
        if connected := re.match(r"Connected to (\S+) on", line):
            found.append(our_chip(port, connected[1]))

    with TemporaryDirectory() as folder:
        table = Path(folder, "table.bin")
        region = str(image.TABLE_OFFSET), str(image.TABLE_BYTES), str(table)
        arguments = ["read-flash", "--flash-size", "detect", *region]
        output = _esptool(port, ports.BAUD, arguments, note_chip)
        size = re.search(r"detected flash size: (\d+)MB", output)
        layout = image.read_layout(table.read_bytes())
        return Probed(found[0], int(size[1]) << 20 if size else None, layout)


def write(port: str, micropython: Image, erase: bool, progress: Callable[[float], None]) -> None:
    """esptool verifies what it wrote."""

    def follow(line: str) -> None:
        if done := re.search(r"Writing at .*?([\d.]+) ?%", line):
            progress(float(done[1]) / 100)

    with TemporaryDirectory() as folder:
        file = Path(folder, "micropython.bin")
        file.write_bytes(micropython.data)
        chip = micropython.chip
        arguments = ["--chip", chip.name, "write-flash", *["--erase-all"] * erase]
        arguments += [str(chip.image_offset), str(file)]
        for baud in FAST_BAUDS:
            with suppress(TransferFailed):
                _esptool(port, baud, arguments, follow)
                return
        _esptool(port, ports.BAUD, arguments, follow)


def leave(port: str) -> None:
    """Pulses EN through the auto-reset circuit."""
    with suppress(CrewtableError, OSError), ports.open_port(port) as opened:
        opened.dtr = False
        for level in (True, False):
            opened.rts = level
            opened.dtr = False  # Windows' usbser.sys sends RTS only together with DTR
            time.sleep(RESET_PULSE_S)
