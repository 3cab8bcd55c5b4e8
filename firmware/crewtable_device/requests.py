"""Answers a host's requests. Nothing here reaches a hand: only filed games."""

import json
import struct
import time
from binascii import hexlify

import machine

from crewtable_core import wire
from crewtable_device import files, store
from crewtable_device.link import Refused, in_parts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_device.link import Reply
    from crewtable_device.table import Table


def answer(table: "Table", kind: int, payload: bytes) -> "Reply":
    if kind == wire.HELLO:
        yield from _hello(table, struct.unpack(wire.HELLO_REQUEST, payload)[0])
    elif kind == wire.READ:
        yield from _read(*struct.unpack(wire.READ_REQUEST, payload))
    elif kind == wire.CONFIRM:
        _confirm(table, struct.unpack(wire.CONFIRM_REQUEST, payload)[0])
    elif kind == wire.CALL:
        yield from in_parts(_call(table, *(payload + b" ").split(b" ", 1)))
    else:
        raise Refused("unknown request")


def _hello(table: "Table", unix_time: int) -> "Reply":
    journal = table.store
    if unix_time:
        journal.clock_offset = unix_time - time.time()
    greeting = {
        "table": hexlify(machine.unique_id()).decode(),
        "profile": table.profile_name,
        "firmware": table.firmware,
        "first": journal.first,
        "last": journal.last,
        "size": journal.size,
        "chain": journal.chain,
        "game": table.game.status(),
        "free_kb": journal.free_kb,
        "full": journal.is_full(),
    }
    return in_parts(json.dumps(greeting).encode())


def _read(segment: int, offset: int, most: int) -> "Reply":
    path = store.segment_path(segment)
    end = min(offset + most, files.size(path))
    while offset < end:
        # No file stays open between steps: the game may append to it, or the host may go away.
        with open(path, "rb") as file:
            file.seek(offset)
            data = file.read(min(end - offset, 8 * wire.MAX_PART_BYTES))
        yield from in_parts(data)
        offset += len(data) or end


def _confirm(table: "Table", chain: int) -> None:
    journal = table.store
    if chain == journal.chain and (journal.confirmed != journal.last or journal.is_low()):
        journal.confirmed = journal.last  # in a game, it reaches flash with the next save
        if table.game.status() == "idle" and table.game.may_stall():
            journal.make_room()
            table.refresh()


def _call(table: "Table", name: bytes, argument: bytes) -> bytes:
    try:
        module = __import__("crewtable_device.calls." + name.decode(), None, None, ("answer",))
    except (ImportError, OSError):
        raise Refused("unknown call")
    reply: bytes = module.answer(table, argument[:-1])
    return reply
