"""Seats, keeps or drops the crew that `put` collected, unless the table has changed meanwhile."""

import struct
from binascii import crc32

from crewtable_core import crews, wire
from crewtable_device.link import syncing
from crewtable_device.link.calls import idle
from crewtable_device.link.frames import Refused
from crewtable_device.storage import crews as stored
from crewtable_device.tools import seating

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_device.link.requests import Requests


def answer(requests: "Requests", argument: bytes) -> bytes:
    table = requests.table
    deed, known = struct.unpack(wire.CREW_CALL, argument)
    idle.answer(requests, b"")
    if table.is_at_event():
        raise Refused("in a tournament")
    crew = crews.decode(b"".join(requests.pushed))
    requests.pushed = []
    if not crew or known != crc32(syncing.seated_crew(table)):
        raise Refused("changed")
    if deed == wire.SEAT_CREW:
        seating.seat(table, crew)
    elif deed == wire.KEEP_CREW:
        stored.keep(stored.seated(table.store, table.settings))  # menus count crews by their files
        stored.keep(crew)
    else:
        stored.drop(crew.id)
    table.ui.moved_on()
    table.ui.refresh()
    return b""
