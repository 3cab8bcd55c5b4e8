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
from crewtable.sim.silicon import SILICON
from crewtable_core.chips import ESP32, Chip

APP_OFFSET = 0x10000
CHECKSUM_SEED = 0xEF

Partition = tuple[str, int, int, int]  # label, kind, offset, size
PARTITIONS: tuple[Partition, ...] = (
    ("nvs", 1, 0x9000, 0x6000),
    ("phy_init", 1, 0xF000, 0x1000),
    ("factory", image.APP, APP_OFFSET, SYSTEM_BYTES - APP_OFFSET),
)


def checksum(data: bytes) -> int:
    return reduce(xor, data, CHECKSUM_SEED)


def _program(content: bytes, chip: Chip) -> bytes:
    content += bytes(-len(content) % 4)
    data = image.PROGRAM_HEAD.pack(image.PROGRAM_MAGIC, 1, chip.image_chip_id, True)
    data += struct.pack("<II", SILICON[chip.name].ram_address, len(content)) + content
    data += bytes(15 - len(data) % 16) + bytes([checksum(content)])
    return data + sha256(data).digest()


def _first_release(chip: Chip) -> str:
    """What a virtual board comes with: the oldest that will do."""
    return image.dotted((*chip.oldest_version, 0)[:3])


def stand_in_image(
    banner: str = "",
    code: bytes = b"",
    partitions: Sequence[Partition] = PARTITIONS,
    chip: Chip = ESP32,
) -> bytes:
    """Laid out like an official .bin. No real chip could run it."""
    name = (banner or f"MicroPython v{_first_release(chip)}").encode() + b"\0"
    table = b"".join(
        image.PARTITION.pack(image.PARTITION_MAGIC, kind, 0, offset, size, label.encode())
        for label, kind, offset, size in partitions
    )
    table += image.TABLE_DIGEST_MAGIC + b"\xff" * 14 + md5(table, usedforsecurity=False).digest()
    loader = _program(sha256(name).digest(), chip)  # a real one differs by its time of building
    data = loader.ljust(image.TABLE_OFFSET - chip.image_offset, b"\xff") + table
    return data.ljust(APP_OFFSET - chip.image_offset, b"\xff") + _program(name + code, chip)


def put_image(flash: Flash, data: bytes) -> Flash:
    """Replaces MicroPython from outside. With no data, the board has none."""
    system = flash.open_system()
    offset = image.chip_of(data).image_offset if data else 0
    system.image[:] = (b"\xff" * offset + data).ljust(SYSTEM_BYTES, b"\xff")
    return system


def installed_release(flash: Flash, chip: Chip) -> str | None:
    if flash.system is None:
        return _first_release(chip)
    try:
        found = image.check_image(bytes(flash.system.image[chip.image_offset :]))
    except image.BadImage:
        return None
    return image.dotted(found.version) if found.chip is chip else None
