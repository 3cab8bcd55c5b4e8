"""Joins compiled modules into the file that crewtable_device.boot.loader reads."""

import struct
from binascii import crc32
from collections.abc import Mapping
from pathlib import PurePosixPath

from crewtable_core import module_file

ENTRY = struct.Struct("<II")


def _short(path: str) -> str:
    path = path.replace("/crewtable_core", module_file.CORE)
    return path.replace("/crewtable_device", module_file.DEVICE)


def modules_file(code_by_path: Mapping[str, bytes]) -> bytes:
    starts = {str(folder): 0 for path in code_by_path for folder in PurePosixPath(path).parents}
    index_bytes = ENTRY.size * (len(starts) + len(code_by_path))
    start = module_file.NUMBER_BYTES + index_bytes
    for path, code in code_by_path.items():
        starts[path], start = start, start + len(code)
    index = (ENTRY.pack(crc32(_short(path).encode()), start) for path, start in starts.items())
    return b"".join([struct.pack("<I", index_bytes), *index, *code_by_path.values()])
