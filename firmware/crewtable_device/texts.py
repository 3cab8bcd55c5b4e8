"""Screen texts, read from flash one at a time.

A text file is the size of its index, the index, and the texts. An index entry is the CRC-32 of a
text's key and where the text starts; each text ends where the next one starts.
"""

import struct
from binascii import crc32


class Texts:
    def __init__(self, game: str, language: str) -> None:
        self._file = open(f"/crewtable_device/{game}/texts.{language}", "rb")  # noqa: SIM115
        self._index = self._file.read(struct.unpack("<H", self._file.read(2))[0])

    def close(self) -> None:
        self._file.close()

    def get(self, key: str) -> str:
        entry = self._index.index(struct.pack("<I", crc32(key.encode())))
        start, _, end = struct.unpack_from("<H4sH", self._index, entry + 4)
        self._file.seek(start)
        return str(self._file.read(end - start), "utf-8")
