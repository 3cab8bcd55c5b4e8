"""Screen texts, read from flash one at a time."""

import struct
from binascii import crc32

from crewtable_core import text_file


class Texts:
    def __init__(self, game: str, language: str) -> None:
        self._file = open(f"/crewtable_device/{game}/texts.{language}", "rb")  # noqa: SIM115
        self._starts = self._file.read(text_file.HEAD_BYTES)

    def close(self) -> None:
        self._file.close()

    def get(self, key: str) -> str:
        name = key.encode()
        start, end = struct.unpack_from("<HH", self._starts, crc32(name) % text_file.BUCKETS * 2)
        self._file.seek(start)
        _, rest = self._file.read(end - start).split(b"\0" + name + b"\1")
        return str(rest.split(b"\0", 1)[0], "utf-8")
