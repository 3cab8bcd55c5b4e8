"""Screen texts, read from flash one at a time."""

import struct
from binascii import crc32

from crewtable_core import text_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_device.settings import Settings


class Texts:
    def __init__(self, settings: "Settings") -> None:
        path = f"/crewtable_device/{settings.game()}/texts.{settings.language()}"
        self._file = open(path, "rb")  # noqa: SIM115
        self._starts = self._file.read(text_file.HEAD_BYTES)

    def close(self) -> None:
        self._file.close()

    def get(self, key: str) -> str:
        name = key.encode()
        start, end = struct.unpack_from("<HH", self._starts, crc32(name) % text_file.BUCKETS * 2)
        self._file.seek(start)
        _, rest = self._file.read(end - start).split(b"\0" + name + b"\1")
        return str(rest.split(b"\0", 1)[0], "utf-8")
