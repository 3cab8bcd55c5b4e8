"""Answers a host's requests. Nothing here reaches a hand: only filed games and the public view."""

import json
import struct
import time
from binascii import crc32, hexlify

import machine

from crewtable_core import wire
from crewtable_device import loading
from crewtable_device.link.frames import Refused, in_parts
from crewtable_device.storage import files, installed, store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from crewtable_device.link.frames import Reply
    from crewtable_device.table.context import Table


class Requests:
    def __init__(self, table: "Table") -> None:
        self.table = table
        self.pushed = bytearray()  # a file on its way from a host

    def answer(self, kind: int, payload: bytes) -> "Reply":
        if kind == wire.HELLO:
            yield from in_parts(self._hello(*struct.unpack(wire.HELLO_REQUEST, payload)))
        elif kind == wire.READ:
            yield from _read(*struct.unpack(wire.READ_REQUEST, payload))
        elif kind == wire.CONFIRM:
            self._confirm(*struct.unpack(wire.CONFIRM_REQUEST, payload))
        elif kind == wire.WATCH:
            yield from self._watch(*struct.unpack(wire.WATCH_REQUEST, payload))
        elif kind == wire.CALL:
            name, _, argument = payload.partition(b" ")
            yield from in_parts(self._call(name.decode(), argument))
        else:
            raise Refused("unknown request")

    def _hello(self, unix_time: int) -> bytes:
        table, journal = self.table, self.table.store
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

    def _confirm(self, chain: int) -> None:
        table, journal = self.table, self.table.store
        if chain == journal.chain and (journal.confirmed != journal.last or journal.is_low()):
            journal.confirmed = journal.last  # in a game, it reaches flash with the next save
            if table.game.status() == "idle" and table.game.may_stall():
                journal.make_room()
                table.ui.refresh()

    def _watch(self, known: int) -> "Reply":
        ui, game = self.table.ui, self.table.game
        started, changes = time.ticks_ms(), -1
        while True:
            expired = time.ticks_diff(time.ticks_ms(), started) > wire.WATCH_MS
            if expired or changes != ui.changes:
                changes, view = ui.changes, game.public_view()
                view = view and bytes((game.number,)) + view
                if expired or crc32(view) != known:
                    break
            yield None
        yield from in_parts(view)

    def _call(self, name: str, argument: bytes) -> bytes:
        for package in _packages_with_calls():
            try:
                call = loading.borrow(f"{package}.calls.{name}")
            except (ImportError, OSError):
                continue
            reply: bytes = call.answer(self, argument)
            return reply
        raise Refused("unknown call")


def _packages_with_calls() -> "Iterator[str]":
    yield "link"
    for game, _, _ in installed.games():
        yield "games." + game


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
