"""A board at its raw REPL: what runs on it, and its files."""

import re
import zlib
from ast import literal_eval
from base64 import b64decode, b64encode
from binascii import crc32
from collections.abc import Callable, Iterable
from importlib.resources import files
from typing import NamedTuple, Self

from crewtable.errors import CrewtableError
from crewtable.flashing.image import Version
from crewtable.flashing.loader import wrong_chip
from crewtable.link.repl import RemoteError, Repl

SCRATCH = "/.flashing"
WINDOW_BITS = 12
PIECE_BYTES = 1 << WINDOW_BITS  # a few copies of one fit any heap
LINE_BYTES, LINES = 1536, 8

Advance = Callable[[int], None]  # by so many bytes


class Stamp(NamedTuple):
    size: int
    checksum: int

    @classmethod
    def of(cls, data: bytes) -> Self:
        return cls(len(data), crc32(data))


FOLDER = Stamp(-1, 0)


class Garbled(CrewtableError):
    def __init__(self, what: str) -> None:
        super().__init__(f"{what} did not arrive whole. Try again, with a shorter cable.")


class Board:
    """`version`, `names` and `peek` work on any MicroPython. All else needs 1.25."""

    def __init__(self, repl: Repl) -> None:
        self.repl = repl
        self._has_helper = False
        repl.run("import os, sys")
        facts = "sys.platform, tuple(os.uname()), getattr(sys.implementation, '_mpy', 0) & 255"
        platform, (_, _, release, _, machine), self.bytecode = repl.value(f"({facts})")
        if other := re.search(r"ESP32-?([CHPS]\d+)$", machine):
            raise wrong_chip(repl.name, f"an ESP32-{other[1]}")
        if platform != "esp32":
            raise wrong_chip(repl.name, f"no ESP32 but a {machine}")
        self.version: Version = tuple(map(int, re.findall(r"\d+", release)[:3]))

    def names(self, folder: str = "") -> list[str]:
        """The paths in a folder, or at the top."""
        return [f"{folder}/{name}" for name in self.repl.value(f"os.listdir({folder or '/'!r})")]

    def peek(self, path: str, most: int = 4096) -> bytes:
        """The start of a file. Empty if there is none."""
        try:
            self.repl.run(f"with open({path!r}, 'rb') as file: start = file.read({most})")
        except RemoteError:
            return b""
        return bytes(self.repl.value("start"))

    def filesystem(self) -> str:
        """Its class, such as VfsLfs2, or nothing if none is mounted."""
        kinds = "[repr(kind) for kind, path in __import__('vfs').mount() if path == '/']"
        return "".join(self.repl.value(kinds)).strip("<>")

    def free_blocks(self) -> int:
        return int(self.repl.value("os.statvfs('/')[3]"))

    def stamps(self, tops: Iterable[str]) -> dict[str, Stamp]:
        """Every file and folder at or under these paths, read afresh."""
        entries = (literal_eval(line) for top in tops for line in self._call("walk", top))
        return {path: Stamp(size, checksum) for path, size, checksum in entries}

    def read(self, path: str, stamp: Stamp, advance: Advance) -> bytes:
        data = bytearray()
        for offset in range(0, stamp.size, LINES * LINE_BYTES):
            data += b"".join(map(b64decode, self._call("read", path, offset, LINES, LINE_BYTES)))
            advance(len(data) - offset)
        if Stamp.of(bytes(data)) != stamp:
            raise Garbled(path)
        return bytes(data)

    def write(self, path: str, data: bytes, advance: Advance = lambda _: None) -> None:
        """Reads it back. An interruption can leave a part of the file."""
        for offset in range(0, len(data) or 1, PIECE_BYTES):
            piece = data[offset : offset + PIECE_BYTES]
            packed = b64encode(zlib.compress(piece, 9, WINDOW_BITS)).decode()
            reply = self._call("write", path, packed, not offset, offset + len(piece) == len(data))
            advance(len(piece))
        if literal_eval(reply[0]) != (path, *Stamp.of(data)):
            raise Garbled(path)

    def replace(self, path: str, data: bytes) -> None:
        """The file is whole, old or new, wherever an interruption falls."""
        self.write(SCRATCH, data)
        self.rename(SCRATCH, path)

    def rename(self, old: str, new: str) -> None:
        self._call("os.rename", old, new)

    def make_folder(self, path: str) -> None:
        self._call("os.mkdir", path)

    def remove(self, path: str, stamp: Stamp) -> None:
        self._call("os.rmdir" if stamp == FOLDER else "os.remove", path)

    def _call(self, function: str, *arguments: object) -> list[str]:
        call = f"{function}({','.join(map(repr, arguments))})".encode()
        try:
            if not self._has_helper:
                self.repl.run((files(__package__) / "on_board.py").read_text(encoding="utf-8"))
                self._has_helper = True
            printed = self.repl.run(f"obey({crc32(call)},{call!r})")
        except RemoteError as error:
            is_full = re.search(r"OSError: (28|.*ENOSPC)", error.traceback)
            advice = "Its storage is full." if is_full else "Try again, with a shorter cable."
            raise CrewtableError(f"{error}. {advice}") from error
        *lines, checksum = printed.rstrip("\n").split("\n")
        if checksum != str(crc32("".join(lines).encode())):
            raise Garbled("The board's reply")
        return lines
