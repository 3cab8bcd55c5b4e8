"""Refuses while a game is under way. Hosts ask this before they take the table over."""

from crewtable_device.link import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_device.table import Table


def answer(table: "Table", argument: bytes) -> bytes:
    if table.game.status() != "idle":
        raise Refused("game under way")
    return b""
