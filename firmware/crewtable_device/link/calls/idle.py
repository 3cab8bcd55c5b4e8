"""Refuses while a game is under way. Hosts ask this before they take the table over."""

from crewtable_device.link.frames import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_device.link.requests import Requests


def answer(requests: "Requests", argument: bytes) -> bytes:
    table = requests.table
    if table.game.status() != "idle":
        raise Refused("game under way")
    return b""
