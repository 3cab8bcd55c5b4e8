"""Checks a MicroPython image by the digests inside it, following ESP-IDF's formats."""

import re
import struct
from hashlib import md5, sha256
from typing import NamedTuple

from crewtable.errors import CrewtableError
from crewtable_core.chips import CHIPS, Chip

TABLE_OFFSET = 0x8000
TABLE_BYTES = 0xC00
MAX_BYTES = 4 << 20

PROGRAM_MAGIC = 0xE9
PROGRAM_HEAD = struct.Struct("<BB10xH9xB")  # magic, segments, chip, whether a SHA-256 follows
SEGMENT_HEAD = struct.Struct("<II")  # address, size
PARTITION = struct.Struct("<2sBBII16s4x")  # magic, kind, subkind, offset, size, label
PARTITION_MAGIC, TABLE_DIGEST_MAGIC = b"\xaa\x50", b"\xeb\xeb"
APP = 0
OTHER_CHIPS = {2: "S2", 5: "C3", 12: "C2", 13: "C6", 16: "H2", 18: "P4", 23: "C5"}

Version = tuple[int, ...]


class BadImage(CrewtableError):
    """Its text completes a sentence that starts with the image's name."""


class Layout(NamedTuple):
    app: int
    files: int  # where MicroPython keeps its filesystem
    files_end: int | None  # None if that runs to the end of the flash


class Image(NamedTuple):
    data: bytes
    version: Version
    layout: Layout
    chip: Chip  # the data belongs at its image_offset


def dotted(version: Version) -> str:
    return ".".join(map(str, version))


def read_layout(table: bytes) -> Layout | None:
    """None unless this is a whole partition table with a program in it."""
    partitions = []
    for start in range(0, len(table[:TABLE_BYTES]) - PARTITION.size + 1, PARTITION.size):
        entry = table[start : start + PARTITION.size]
        if entry[:2] != PARTITION_MAGIC:
            break
        _, kind, _, offset, size, label = PARTITION.unpack(entry)
        partitions.append((offset, offset + size, kind, label.rstrip(b"\0")))
    else:
        return None
    digest = md5(table[:start], usedforsecurity=False).digest()
    apps = [offset for offset, _, kind, _ in partitions if kind == APP]
    if not apps or entry[:2] != TABLE_DIGEST_MAGIC or entry[16:] != digest:
        return None
    for offset, end, _, label in partitions:
        if label in (b"vfs", b"ffat"):
            return Layout(min(apps), offset, end)
    return Layout(min(apps), max(end for _, end, _, _ in partitions), None)


def _program(data: bytes, start: int) -> bytes:
    try:
        magic, segments, _, has_digest = PROGRAM_HEAD.unpack_from(data, start)
        end = start + PROGRAM_HEAD.size
        for _ in range(segments):
            end += SEGMENT_HEAD.size + SEGMENT_HEAD.unpack_from(data, end)[1]
    except struct.error:
        raise BadImage("is cut short or damaged") from None
    end += 16 - (end - start) % 16  # padding, and a checksum byte
    program = data[start:end]
    if magic != PROGRAM_MAGIC or not has_digest or data[end : end + 32] != sha256(program).digest():
        raise BadImage("is cut short or damaged")
    return program


def chip_of(data: bytes) -> Chip:
    if len(data) < PROGRAM_HEAD.size or data[0] != PROGRAM_MAGIC:
        raise BadImage("is not a firmware image for an ESP32")
    chip_id = PROGRAM_HEAD.unpack_from(data)[2]
    for chip in CHIPS:
        if chip.image_chip_id == chip_id:
            return chip
    other = f"the ESP32-{OTHER_CHIPS[chip_id]}" if chip_id in OTHER_CHIPS else "another chip"
    raise BadImage(f"is for {other}, which a table cannot be built on")


def check_image(data: bytes) -> Image:
    """Any version passes, for any chip of ours."""
    chip = chip_of(data)
    _program(data, 0)
    layout = read_layout(data[TABLE_OFFSET - chip.image_offset :])
    if layout is None or layout.app <= TABLE_OFFSET:
        raise BadImage("has no sound partition table: it is damaged, or an .app-bin")
    app = _program(data, layout.app - chip.image_offset)
    banner = re.search(rb"MicroPython v(\d+)\.(\d+)\.?(\d*)", app)
    if not banner:
        raise BadImage("is not MicroPython")
    return Image(data, tuple(int(part or 0) for part in banner.groups()), layout, chip)
