"""Answers a spectator's host. It is apart from other requests, since it stays loaded in play."""

import struct
import time
from binascii import crc32

from crewtable_core import wire
from crewtable_device.link import in_parts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_device.link import Reply
    from crewtable_device.table import Table


def watch(table: "Table", payload: bytes) -> "Reply":
    known = struct.unpack(wire.WATCH_REQUEST, payload)[0]
    started, changes = time.ticks_ms(), -1
    while True:
        expired = time.ticks_diff(time.ticks_ms(), started) > wire.WATCH_MS
        if expired or changes != table.changes:
            changes, view = table.changes, table.game.public_view()
            view = view and bytes((table.game.NUMBER,)) + view
            if expired or crc32(view) != known:
                break
        yield None
    yield from in_parts(view)
