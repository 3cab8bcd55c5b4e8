"""The files that hosts can reach. The state is never among them, since it holds the hands."""

from crewtable_core import deck, wire
from crewtable_device.link.frames import Refused


def writable_path(encoded: bytes) -> str:
    path = encoded.decode()
    folder, _, name = path.rpartition("/")
    is_custom = path == "/" + name and name.endswith(wire.CUSTOM_ENDING)
    if not (is_custom or folder in (deck.FOLDER, wire.EVENT_FOLDER)) or name[:1] in ".":
        raise Refused("not a file for hosts")
    return path


def readable_path(encoded: bytes) -> str:
    path = encoded.decode()
    if path.startswith(wire.FIRMWARE_FOLDER + "/") and ".." not in path:
        return path
    if writable_path(encoded).startswith(wire.EVENT_FOLDER + "/"):
        raise Refused("an event's deals stay on the box")
    return path
