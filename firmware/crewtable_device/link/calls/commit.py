"""Replaces a file with the one that `put` collected, at a moment when no card is expected."""

from binascii import crc32

from crewtable_core import deck, fields
from crewtable_device.link.frames import Busy, Refused
from crewtable_device.link.paths import writable_path
from crewtable_device.storage import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_device.link.requests import Requests


def answer(requests: "Requests", argument: bytes) -> bytes:
    table = requests.table
    name, packed_checksum = fields.unpack(argument)
    path, checksum = writable_path(name), int.from_bytes(packed_checksum, "little")
    if crc32(requests.pushed) != checksum:
        if crc32(files.read(path)) == checksum:
            return b""  # written already; the reply was lost
        raise Refused("the file arrived damaged")
    if not table.game.may_stall():
        raise Busy
    if path.startswith(deck.FOLDER):
        if files.size(path) < 0 and len(files.names(deck.FOLDER)) >= deck.MAX_DECKS:
            raise Refused("too many decks")
        if (files.read(path) or b"\0")[0] > deck.VERSION:
            raise Refused("that deck is from newer firmware")
        files.ensure_folder(deck.FOLDER)
    files.replace(path, requests.pushed)
    requests.pushed = bytearray()
    table.reload()
    return b""
