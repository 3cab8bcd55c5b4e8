"""The serial ports that the system lists, and which of them belong to one board."""

import os
import re

from serial.tools.list_ports_common import ListPortInfo

SILICON_LABS, WCH, FTDI, ESPRESSIF = VENDORS = 0x10C4, 0x1A86, 0x0403, 0x303A
APPLES_DRIVERS = ("/dev/cu.usbserial", "/dev/cu.usbmodem")


def listed() -> list[ListPortInfo]:
    """Those that could be a table."""
    from serial.tools.list_ports import comports

    return [port for port in comports() if port.vid in VENDORS]


def _plain(name: str) -> str:
    """Without links, macOS's second name for each port, or the ways to write a COM port."""
    name = os.path.realpath(name) if os.path.islink(name) else name
    return re.sub(r"^/dev/tty\.", "/dev/cu.", name).removeprefix("\\\\.\\").lower()


def look_up(name: str) -> ListPortInfo | None:
    return next((port for port in listed() if _plain(port.device) == _plain(name)), None)


def best_port(port: ListPortInfo, among: list[ListPortInfo]) -> ListPortInfo:
    """macOS lists a bridge once for Apple's driver and once for its maker's, which works better.

    Only the place on the bus tells: whole batches of bridges share one serial number.
    """
    if not port.location or not port.device.startswith(APPLES_DRIVERS):
        return port
    twins = (each for each in among if each.location == port.location)
    return next((each for each in twins if not each.device.startswith(APPLES_DRIVERS)), port)


def distinct(names: list[str]) -> list[str]:
    """The first name of each port."""
    ports, first = listed(), dict[str, str]()
    best = {_plain(port.device): _plain(best_port(port, ports).device) for port in ports}
    for name in names:
        first.setdefault(best.get(_plain(name), _plain(name)), name)
    return list(first.values())
