"""Sends a deck or a game's file."""

from crewtable_core.wire import MAX_PART_BYTES
from crewtable_device.link.frames import Refused, in_parts
from crewtable_device.link.paths import readable_path
from crewtable_device.storage import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_device.link.frames import Reply
    from crewtable_device.link.requests import Requests


def answer(requests: "Requests", argument: bytes) -> "Reply":
    path = readable_path(argument)
    if files.size(path) < 0:
        raise Refused("missing")
    for piece in files.pieces(path, 4 * MAX_PART_BYTES):
        yield from in_parts(piece)
