"""Finds a table's serial port, and opens it without restarting the board."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import serial

from crewtable.errors import CrewtableError
from crewtable_core.chips import Chip

BAUD = Chip.baud
VENDORS = (0x10C4, 0x1A86, 0x0403, 0x303A)  # Silicon Labs, WCH, FTDI and Espressif
CABLE_HINT = "Plug the table in with a data cable; a charge-only cable lights it but gives no port."


def find_ports() -> list[str]:
    """The ports that could be a table. Nothing is opened."""
    from serial.tools.list_ports import comports

    return sorted(port.device for port in comports() if port.vid in VENDORS)


def choose_port(given: str | None) -> str:
    if given:
        return given
    found = find_ports()
    if not found:
        raise CrewtableError(
            f"No table found. {CABLE_HINT} Windows may need the CP210x or CH340 driver."
            " Name any other port with --port."
        )
    if len(found) > 1:
        raise CrewtableError(f"Several ports found: {', '.join(found)}. Name one with --port.")
    return found[0]


def _fix_for(error: Exception) -> str:
    number = getattr(error, "errno", None)
    # On Windows pyserial gives the cause only as text, and "access denied" means "in use".
    if number == errno.ENOENT or "FileNotFoundError" in str(error):
        return f"there is no such port. {CABLE_HINT}"
    if number in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in str(error):
        return "it is busy. Close whatever has it open: Thonny, mpremote or another crewtable."
    if number == errno.EACCES:
        return (
            "permission denied. Join the dialout group (uucp on Arch) with"
            " `sudo usermod -aG dialout $USER`, then log in again."
        )
    if number == errno.EISDIR or "Could not configure port" in str(error):
        return "it is not a serial port."
    return f"{error.__context__ or error}."


@contextmanager
def open_port(name: str) -> Iterator[serial.Serial]:
    """Takes a device or a pyserial URL. RTS without DTR resets an ESP32, so that never occurs."""
    try:
        port = serial.serial_for_url(name, BAUD, do_not_open=True, exclusive=True, write_timeout=5)
        # POSIX raises both lines at once on opening. Windows drivers may raise RTS first.
        port.dtr = port.rts = os.name != "nt"
        port.open()
    except (OSError, ValueError) as error:
        raise CrewtableError(f"Cannot open {name}: {_fix_for(error)}") from error
    try:
        yield port
    finally:
        with suppress(OSError):  # a pty has no such lines, and a pulled cable none left
            port.rts = False
            port.dtr = False
        with suppress(OSError):
            port.close()
