"""Collects a pushed file in memory, a chunk at a time. `commit` then writes it."""

from crewtable_core import fields, wire
from crewtable_device.link.frames import Refused
from crewtable_device.link.paths import writable_path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_device.link.requests import Requests


def answer(requests: "Requests", argument: bytes) -> bytes:
    path, position, chunk = fields.unpack(argument)
    writable_path(path)
    offset = int.from_bytes(position, "little")
    pushed = requests.pushed
    if offset > sum(map(len, pushed)):
        raise Refused("a chunk is missing")
    if offset + len(chunk) > wire.MAX_FILE_BYTES:
        raise Refused("too large")
    while offset < sum(map(len, pushed)):  # the host starts again, or repeats itself
        pushed.pop()
    pushed.append(chunk)
    return b""
