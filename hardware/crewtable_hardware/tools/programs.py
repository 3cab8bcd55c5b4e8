"""Runs WireViz, OpenSCAD and rsvg-convert."""

import copy
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from crewtable.errors import CrewtableError
from crewtable_hardware.layout import Unit
from crewtable_hardware.wiring import Document

PICTURE_WIDTH = 1800


def _run(*command: str | Path) -> None:
    if not shutil.which(command[0]):
        raise CrewtableError(f"{command[0]} is not installed. `make hardware` installs it.")
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    # OpenSCAD writes a picture and reports success even when an assertion has failed.
    if done.returncode or "ERROR:" in done.stderr or "WARNING:" in done.stderr:
        raise CrewtableError(f"{command[0]} failed:\n{done.stdout}{done.stderr}")


def wiring(sheet: Document, path: Path) -> None:
    from wireviz import wireviz

    path.write_bytes(wireviz.parse(copy.deepcopy(sheet), return_types="svg").encode())


def pdf(page_names: Sequence[str], path: Path) -> None:
    _run("rsvg-convert", "--format=pdf", "--output", path, *map(path.with_name, page_names))


def picture(unit: Unit, path: Path) -> None:
    headless = sys.platform == "linux" and not os.environ.get("DISPLAY")
    width, length = 3 * unit.width + 30, unit.length
    tall = length + unit.height
    _run(
        *(("xvfb-run", "--auto-servernum") if headless else ()),
        "openscad",
        f"--camera={width / 2},{length / 2},{unit.height / 2},28,0,0,{2.6 * tall}",
        f"--imgsize={PICTURE_WIDTH},{round(PICTURE_WIDTH * tall / (1.02 * width))}",
        "--projection=ortho",
        "--colorscheme=Tomorrow",
        "-o",
        path,
        path.with_suffix(".scad"),
    )


def mesh(unit: Unit, part: str, path: Path) -> None:
    source = path.parent.with_name(f"{unit.name}.scad")
    _run("openscad", "-D", f'part="{part}"', "--export-format=binstl", "-o", path, source)
