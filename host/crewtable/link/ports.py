"""Finds a table's serial port, and opens it without restarting the board."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager

import serial

from crewtable.errors import CrewtableError
from crewtable.link import causes, listing
from crewtable.link.native import NativePort, Plug, close_without_reset
from crewtable_core.chips import Chip

BAUD = Chip.baud
CABLE_HINT = causes.CABLE_HINT
RAISES_BOTH_LINES = os.name != "nt"


def find_ports() -> list[str]:
    """The ports that could be a table. Nothing is opened."""
    ports = listing.listed()
    return sorted({listing.best_port(port, ports).device for port in ports})


def choose_port(given: str | None) -> str:
    if given:
        return given
    found = find_ports()
    if not found:
        raise CrewtableError(
            f"No table found. {causes.missing_port()} Windows may need the CP210x or CH340 driver."
            " Name any other port with --port."
        )
    if len(found) > 1:
        problem = f"Several ports found: {', '.join(found)}. Name one with --port."
        if any(Plug(name).native for name in found):
            problem += " An ESP32-S3 with a cable in each socket has two, and either will do."
        raise CrewtableError(problem)
    return found[0]


def _fix_for(error: Exception) -> str:
    number = getattr(error, "errno", None)
    # On Windows pyserial gives the cause only as text, and "access denied" means "in use".
    if number == errno.ENOENT or "FileNotFoundError" in str(error):
        return f"there is no such port. {causes.missing_port()}"
    if number in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in str(error):
        return (
            "it is busy. Close whatever has it open: Thonny, mpremote or another crewtable."
            " On Linux, ModemManager may hold a new port for a while."
        )
    if number == errno.EACCES:
        return (
            "permission denied. Join the dialout group (uucp on Arch) with"
            " `sudo usermod -aG dialout $USER`, then log in again."
        )
    if number == errno.EISDIR or "Could not configure port" in str(error):
        return "it is not a serial port."
    return f"{error.__context__ or error}."


def _open(plug: Plug) -> serial.Serial:
    port = serial.serial_for_url(plug.name, BAUD, do_not_open=True, exclusive=True, write_timeout=5)
    # POSIX raises both lines at once on opening. Windows drivers may raise RTS first.
    port.rts = RAISES_BOTH_LINES
    port.dtr = RAISES_BOTH_LINES or bool(plug.native)  # which takes low DTR for no host
    port.open()
    return port


@contextmanager
def open_port(name: str) -> Iterator[serial.Serial | NativePort]:
    """Takes a device or a pyserial URL. RTS without DTR resets an ESP32, so that never occurs."""
    try:
        plug = Plug(name)
        port = NativePort(plug, lambda: _open(plug)) if plug.native else _open(plug)
    except (OSError, ValueError) as error:
        raise CrewtableError(f"Cannot open {name}: {_fix_for(error)}") from error
    try:
        yield port
    finally:
        close_without_reset(port.serial if isinstance(port, NativePort) else port)
