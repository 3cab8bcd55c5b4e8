"""Answers a host that fetches the journal."""

import json
import struct
import time
from binascii import hexlify

import machine

from crewtable_core import wire
from crewtable_device.link.frames import in_parts
from crewtable_device.storage import files, store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_device.link.frames import Reply
    from crewtable_device.table.context import Table


def answer(table: "Table", kind: int, payload: bytes) -> "Reply":
    if kind == wire.HELLO:
        yield from in_parts(_hello(table, *struct.unpack(wire.HELLO_REQUEST, payload)))
    elif kind == wire.READ:
        yield from _read(*struct.unpack(wire.READ_REQUEST, payload))
    else:
        _confirm(table, *struct.unpack(wire.CONFIRM_REQUEST, payload))


def _hello(table: "Table", unix_time: int) -> bytes:
    journal = table.store
    if unix_time:
        journal.clock_offset = unix_time - time.time()
    greeting = {
        "table": hexlify(machine.unique_id()).decode(),
        "profile": table.profile["name"],
        "firmware": table.profile["firmware"],
        "first": journal.first,
        "last": journal.last,
        "size": journal.size,
        "chain": journal.chain,
        "game": table.game.status(),
        "free_kb": journal.free_kb,
        "full": journal.is_full(),
    }
    return json.dumps(greeting).encode()


def _confirm(table: "Table", chain: int) -> None:
    journal = table.store
    if chain == journal.chain and (journal.confirmed != journal.last or journal.is_low()):
        journal.confirmed = journal.last  # in a game, it reaches flash with the next save
        if table.game.status() == "idle" and table.game.may_stall():
            journal.make_room()
            table.ui.refresh()


def _read(segment: int, offset: int, most: int) -> "Reply":
    for piece in files.pieces(store.segment_path(segment), 6 * wire.MAX_PART_BYTES, offset):
        yield from in_parts(piece[:most])
        most -= len(piece)
        if most <= 0:
            break
