"""The flash below the filesystem: a stand-in for MicroPython's image, and whether it would start.

The simulator cannot run Xtensa code. It checks an image as the chip does, takes its version, and
then runs its own interpreter.
"""

import struct
from collections.abc import Sequence
from functools import reduce
from hashlib import md5, sha256
from operator import xor

from crewtable.flashing import image
from crewtable.sim.esp32.flash import SYSTEM_BYTES, Flash

RELEASE = "1.25.0"
APP_OFFSET = 0x10000
RAM_ADDRESS = 0x3FFB0000
CHECKSUM_SEED = 0xEF

Partition = tuple[str, int, int, int]  # label, kind, offset, size
PARTITIONS: tuple[Partition, ...] = (
    ("nvs", 1, 0x9000, 0x6000),
    ("phy_init", 1, 0xF000, 0x1000),
    ("factory", image.APP, APP_OFFSET, SYSTEM_BYTES - APP_OFFSET),
)


def checksum(data: bytes) -> int:
    return reduce(xor, data, CHECKSUM_SEED)


def _program(content: bytes, chip: int) -> bytes:
    content += bytes(-len(content) % 4)
    data = image.PROGRAM_HEAD.pack(image.PROGRAM_MAGIC, 1, chip, True)
    data += struct.pack("<II", RAM_ADDRESS, len(content)) + content
    data += bytes(15 - len(data) % 16) + bytes([checksum(content)])
    return data + sha256(data).digest()


def stand_in_image(
    banner: str = f"MicroPython v{RELEASE}",
    code: bytes = b"",
    partitions: Sequence[Partition] = PARTITIONS,
    chip: int = 0,
) -> bytes:
    """Laid out like an official .bin. No real chip could run it."""
    table = b"".join(
        image.PARTITION.pack(image.PARTITION_MAGIC, kind, 0, offset, size, label.encode())
        for label, kind, offset, size in partitions
    )
    table += image.TABLE_DIGEST_MAGIC + b"\xff" * 14 + md5(table, usedforsecurity=False).digest()
    data = _program(b"loader", chip).ljust(image.TABLE_OFFSET - image.OFFSET, b"\xff") + table
    app = _program(banner.encode() + b"\0" + code, chip)
    return data.ljust(APP_OFFSET - image.OFFSET, b"\xff") + app


def put_image(flash: Flash, data: bytes) -> Flash:
    """Replaces MicroPython from outside. With no data, the board has none."""
    system = flash.open_system()
    system.image[:] = (b"\xff" * image.OFFSET + data).ljust(SYSTEM_BYTES, b"\xff")
    return system


def installed_release(flash: Flash) -> str | None:
    if flash.system is None:
        return RELEASE
    try:
        return image.dotted(image.check_image(bytes(flash.system.image[image.OFFSET :])).version)
    except image.BadImage:
        return None
