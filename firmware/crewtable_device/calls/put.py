"""Collects a pushed file in memory, a chunk at a time. `commit` then writes it."""

from crewtable_core import deck, fields, wire
from crewtable_core.games.crew.files import CAMPAIGN_MISSIONS, CUSTOM_MISSIONS
from crewtable_core.wire import EVENT_FOLDER
from crewtable_device.link import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_device.table import Table


def shared_path(encoded: bytes) -> str:
    """Hosts may replace missions, decks and deals, but not the state, which holds the hands."""
    path = encoded.decode()
    folder, name = ("/" + path).rsplit("/", 1)
    in_folder = folder[1:] in (deck.FOLDER, EVENT_FOLDER) and name and name[0] != "."
    if not (in_folder or path in (CUSTOM_MISSIONS, CAMPAIGN_MISSIONS)):
        raise Refused("not a file for hosts")
    return path


def answer(table: "Table", argument: bytes) -> bytes:
    path, position, chunk = fields.unpack(argument)
    shared_path(path)
    offset = int.from_bytes(position, "little")
    if offset > len(table.pushed):
        raise Refused("a chunk is missing")
    if offset + len(chunk) > wire.MAX_FILE_BYTES:
        raise Refused("too large")
    if offset < len(table.pushed):
        table.pushed = table.pushed[:offset]
    table.pushed.extend(chunk)
    return b""
