"""The files of a build, and whether those on disk still match its profile.

Each file has a source: text that needs no tool to make. A folder records the digest of every
source, so a stale picture shows without drawing it again, whatever version of a tool drew it.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from crewtable.profile import Profile
from crewtable_hardware.bom import bom_csv
from crewtable_hardware.design import design
from crewtable_hardware.layout import units
from crewtable_hardware.page import build_page
from crewtable_hardware.paper import pages
from crewtable_hardware.scad import scad_source
from crewtable_hardware.tools import netlist, programs, schematic
from crewtable_hardware.wiring import wiring_sheets

HARDWARE = Path(__file__).parent.parent
BUILDS = HARDWARE / "builds"
DIGESTS = "digests.json"


class Output(NamedTuple):
    name: str
    source: str
    make: Callable[[Path], None] | None = None  # without it, the file is its source


def _with_library(scad: str) -> str:
    return scad + (HARDWARE / "enclosure.scad").read_text("utf-8")


def documents(profile: Profile) -> list[Output]:
    """Each comes after the files that it is made from."""
    circuit, enclosures = design(profile), units(profile)
    circuit_text, paper = json.dumps(asdict(circuit)), pages(enclosures)
    paper = {f"{name}.svg": svg for name, svg in paper.items()}
    return [
        Output("README.md", build_page(profile)),
        Output("bom.csv", bom_csv(profile)),
        Output("circuit.net", circuit_text, partial(netlist.write, circuit)),
        Output("schematic.svg", circuit_text, partial(schematic.draw, circuit)),
        *(
            Output(f"wiring-{name}.svg", json.dumps(sheet), partial(programs.wiring, sheet))
            for name, sheet in wiring_sheets(profile).items()
        ),
        *(Output(name, svg) for name, svg in paper.items()),
        Output("print.pdf", "".join(paper.values()), partial(programs.pdf, list(paper))),
        *(Output(f"{unit.name}.scad", scad_source(unit)) for unit in enclosures),
        *(
            Output(f"{u.name}.png", _with_library(scad_source(u)), partial(programs.picture, u))
            for u in enclosures[:2]
        ),
    ]


def meshes(profile: Profile) -> list[Output]:
    return [
        Output(
            f"{unit.name}-{part}.stl",
            _with_library(scad_source(unit)),
            partial(programs.mesh, unit, part),
        )
        for unit in units(profile)
        for part in ("shell", "base")
    ]


def _digests(output: Output, folder: Path) -> dict[str, str]:
    contents = {"source": output.source.encode(), "file": (folder / output.name).read_bytes()}
    return {what: sha256(data).hexdigest()[:16] for what, data in contents.items()}


def _recorded(folder: Path) -> dict[str, dict[str, str]]:
    record = folder / DIGESTS
    return dict(json.loads(record.read_bytes())) if record.exists() else {}


def stale(outputs: Sequence[Output], folder: Path) -> list[str]:
    """The files that are missing, out of date, edited or left over."""
    recorded = _recorded(folder)
    return [
        output.name
        for output in outputs
        if not (folder / output.name).exists()
        or recorded.get(output.name) != _digests(output, folder)
    ] + sorted(recorded.keys() - {output.name for output in outputs})


def update(outputs: Sequence[Output], folder: Path, force: bool = False) -> Iterator[Path]:
    """Makes the stale files, and yields each as it starts on it."""
    folder.mkdir(parents=True, exist_ok=True)
    recorded, outdated = _recorded(folder), stale(outputs, folder)
    for name in recorded.keys() - {output.name for output in outputs}:
        (folder / Path(name).name).unlink(missing_ok=True)
        del recorded[name]
    try:
        for output in outputs:
            if force or output.name in outdated:
                yield (path := folder / output.name)
                if output.make:
                    output.make(path)
                else:
                    path.write_bytes(output.source.encode())
                recorded[output.name] = _digests(output, folder)
    finally:
        (folder / DIGESTS).write_bytes(
            f"{json.dumps(recorded, indent=1, sort_keys=True)}\n".encode()
        )
