"""Whose each file on a board is."""

from crewtable.firmware.bundle import PACKAGES
from crewtable.flashing.board import SCRATCH

MAIN = "/main.py"
PROFILE = "/profile.json"
STATE = "/state"
KEPT = "/before-crewtable"  # what was on the board before it became a table
FIRMWARE = (MAIN, PROFILE, SCRATCH, *(f"/{package}" for package in PACKAGES))
FIRMWARE_SCRATCH = "/scratch"  # may be a copy of the state


def top(path: str) -> str:
    return "/" + path.split("/")[1]


def is_data(path: str) -> bool:
    """Whether a backup holds it."""
    return top(path) not in (*FIRMWARE, FIRMWARE_SCRATCH, KEPT)
