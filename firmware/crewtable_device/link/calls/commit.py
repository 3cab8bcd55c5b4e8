"""Replaces a file with the one that `put` collected, at a moment when no card is expected."""

from binascii import crc32

from crewtable_core import deck, fields, wire
from crewtable_device.link.frames import Busy, Refused
from crewtable_device.link.paths import writable_path
from crewtable_device.storage import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from crewtable_device.link.requests import Requests


def _checksum(pieces: "Iterable[bytes]") -> int:
    checksum = 0
    for piece in pieces:
        checksum = crc32(piece, checksum)
    return checksum


def answer(requests: "Requests", argument: bytes) -> bytes:
    table = requests.table
    name, packed_checksum = fields.unpack(argument)
    path, checksum = writable_path(name), int.from_bytes(packed_checksum, "little")
    if _checksum(requests.pushed) != checksum:
        if _checksum(files.pieces(path, wire.MAX_PART_BYTES)) == checksum:
            return b""  # written already; the reply was lost
        raise Refused("the file arrived damaged")
    if not table.game.may_stall():
        raise Busy
    if path.startswith(deck.FOLDER):
        if files.size(path) < 0 and len(files.names(deck.FOLDER)) >= deck.MAX_DECKS:
            raise Refused("too many decks")
        if (files.read(path, 1) or b"\0")[0] > deck.VERSION:
            raise Refused("that deck is from newer firmware")
        files.ensure_folder(deck.FOLDER)
    files.replace(path, *requests.pushed)
    requests.pushed = []
    table.reload()
    return b""
