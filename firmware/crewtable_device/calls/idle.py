"""Refuses while a game is under way. Hosts ask this before they take the table over."""

from crewtable_device import wiring
from crewtable_device.link import Refused
from crewtable_device.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from crewtable_device.buttons import Buttons
    from crewtable_device.table import Table


def ignored_buttons(table: "Table") -> "Buttons":
    nobody: Any = Scene(table)
    return wiring.buttons(wiring.read_profile(), nobody)


def answer(table: "Table", argument: bytes) -> bytes:
    if not table.store.entry and not table.screen.working:
        _calm(table)
    if table.game.status() != "idle":
        raise Refused("game under way")
    return b""


def _calm(table: "Any") -> None:
    """On a breadboard, pins without buttons press themselves, and may even have begun a deal."""
    table.buttons = ignored_buttons(table)
    if table.game.status() != "idle":
        table.game = type(table.game)(table)
