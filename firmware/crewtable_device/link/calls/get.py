"""Sends a deck or a game's file."""

from crewtable_device.link.frames import Refused
from crewtable_device.link.paths import readable_path
from crewtable_device.storage import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_device.link.requests import Requests


def answer(requests: "Requests", argument: bytes) -> bytes:
    path = readable_path(argument)
    if files.size(path) < 0:
        raise Refused("missing")
    return files.read(path)
