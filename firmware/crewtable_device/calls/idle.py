"""Refuses while a game is under way. Hosts ask this before they take the table over."""

from crewtable_device.link import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from crewtable_device.table import Table


class _NoButtons:
    def tick(self) -> None:
        pass


def answer(table: "Table", argument: bytes) -> bytes:
    if not table.store.entry and not table.screen.working:
        _calm(table)
    if table.game.status() != "idle":
        raise Refused("game under way")
    return b""


def _calm(table: "Any") -> None:
    """On a breadboard, pins without buttons press themselves, and may even have begun a deal."""
    table.buttons = _NoButtons()
    if table.game.status() != "idle":
        table.game = type(table.game)(table)
