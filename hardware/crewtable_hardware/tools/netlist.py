"""Checks a circuit's electrical rules with SKiDL, and writes it as a KiCad netlist."""

import contextlib
import logging
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from crewtable.errors import CrewtableError
from crewtable_hardware.circuit import GND, VIN, Circuit


def write(circuit: Circuit, path: Path) -> None:
    # SKiDL leaves log files in the current folder, from the moment that it is imported.
    scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    with scratch as folder, contextlib.chdir(folder):
        text = _checked_netlist(circuit)
    # The time and this machine's paths would change the file at every run.
    path.write_bytes(re.sub(r'\((date|source) "[^"]*"\)', r'(\1 "")', text).encode())


@contextlib.contextmanager
def _without_warnings() -> Iterator[None]:
    """SKiDL warns that it finds no KiCad libraries, and this netlist uses none."""
    logging.disable(logging.WARNING)
    try:
        yield
    finally:
        logging.disable(logging.NOTSET)


def _checked_netlist(circuit: Circuit) -> str:
    with _without_warnings():
        import skidl
        from skidl.logger import erc_logger

    skidl.empty_footprint_handler = lambda part: None
    with _without_warnings():
        board = skidl.Circuit()
    nets = {name: skidl.Net(name, circuit=board) for name in circuit.nets()}
    for name in (GND, VIN):  # fed through the DevKit's USB socket
        nets[name].drive = skidl.POWER
    for part in circuit.parts:
        pins = [
            skidl.Pin(num=number, name=pin, func=skidl.Pin.types[circuit.pin_type(part, pin)])
            for number, pin in enumerate(part.kind.pins, 1)
        ]
        placed = skidl.Part(
            name=part.kind.name,
            tool=skidl.SKIDL,
            pins=pins,
            ref_prefix=part.kind.prefix,
            ref=part.ref,
            tag=part.ref,
            description=part.job,
            circuit=board,
        )
        for number, pin in enumerate(part.kind.pins, 1):
            if pin in part.nets:
                nets[part.nets[pin]] += placed.p[number]
            elif circuit.pin_type(part, pin) not in ("INPUT", "PWRIN"):  # these may not float
                board.NC += placed.p[number]
    board.ERC()
    if erc_logger.error.count or erc_logger.warning.count:
        raise CrewtableError(f"{circuit.name} fails the electrical rules check, as shown above.")
    with _without_warnings():
        return str(board.generate_netlist(tool=skidl.KICAD9, track_src=False, do_backup=False))
