"""Packs byte strings into one, each behind its length."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

LONG = 255  # a length byte that says: two bytes of length follow


def pack(fields: "Iterable[bytes | bytearray]") -> bytes:
    packed = bytearray()
    for field in fields:
        size = len(field)
        packed.extend(bytes((size,) if size < LONG else (LONG, size & 255, size >> 8)))
        packed.extend(field)
    return bytes(packed)


def unpack(packed: bytes) -> "list[bytes]":
    fields = []
    start = 0
    while start < len(packed):
        size = packed[start]
        start += 1
        if size == LONG:
            size = int.from_bytes(packed[start : start + 2], "little")
            start += 2
        fields.append(packed[start : start + size])
        start += size
    if start > len(packed):
        raise ValueError("a field is cut short")
    return fields
