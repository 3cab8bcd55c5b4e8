"""Sends a mission file or a deck."""

from crewtable_core.wire import EVENT_FOLDER
from crewtable_device import files
from crewtable_device.calls.put import shared_path
from crewtable_device.link import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_device.table import Table


def answer(table: "Table", argument: bytes) -> bytes:
    path = shared_path(argument)
    if path.startswith(EVENT_FOLDER):
        raise Refused("an event's deals stay on the box")
    if files.size(path) < 0:
        raise Refused("missing")
    return files.read(path)
