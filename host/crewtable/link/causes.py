"""Names what on this computer keeps a board from working, where that can be told."""

from contextlib import suppress
from pathlib import Path

from crewtable.link import listing

CABLE_HINT = "Plug the table in with a data cable; a charge-only cable lights it but gives no port."
ROOT = Path("/")
BRLTTY_RULES = ("usr/lib/udev/rules.d/*brltty*", "lib/udev/rules.d/*brltty*")
WCH_DRIVER = "https://www.wch.cn/downloads/CH34XSER_MAC_ZIP.html"


def _has_board_without_port() -> bool:
    """On Linux."""
    for device in (ROOT / "sys/bus/usb/devices").glob("*"):
        with suppress(OSError, ValueError):
            if int((device / "idVendor").read_text(), 16) in listing.VENDORS and not any(
                device.glob("*:*/tty*")
            ):
                return True
    return False


def missing_port() -> str:
    if not _has_board_without_port():
        return CABLE_HINT
    if any(any(ROOT.glob(rules)) for rules in BRLTTY_RULES):
        return (
            "A board is plugged in, but has no port. brltty, the service for braille displays, is"
            " installed, and is known to take such boards for one. If nobody here uses it, run"
            " `sudo apt remove brltty`, and plug the board in again."
        )
    return (
        "A board is plugged in, but Linux has given it no port. `sudo dmesg` says why: its driver"
        " may be missing, as after a kernel update with no restart, or another program holds it."
    )


def bad_driver(name: str) -> str | None:
    """On Apple's driver, WCH's newer bridges fail in esptool's first long packet: result 0107."""
    port = listing.look_up(name)
    if not (port and port.vid == listing.WCH and "usbmodem" in port.device):
        return None
    best = listing.best_port(port, listing.listed())
    fix = f"Install WCH's driver from {WCH_DRIVER}, allow it in System Settings, and run this again"
    return (
        "The board's USB bridge, a CH9102 or CH343, is on Apple's driver, with which flashing is"
        f" known to fail. {fix if best is port else f'Use --port {best.device}'}."
    )
