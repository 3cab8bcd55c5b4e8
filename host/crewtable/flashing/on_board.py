"""Runs on the board, sent as text through the raw REPL."""

import io
import os
from binascii import a2b_base64, b2a_base64, crc32

import deflate  # type: ignore[import-not-found]


def obey(checksum: int, call: bytes) -> None:
    """A call and its reply both carry a checksum, which the raw REPL lacks."""
    global said
    if crc32(call) != checksum:
        raise ValueError("a command arrived damaged")
    said = 0
    eval(call.decode())
    print(said)


def say(line: str) -> None:
    global said
    said = crc32(line.encode(), said)
    print(line)


def stamp(path: str) -> None:
    size = checksum = 0
    with open(path, "rb") as file:
        while piece := file.read(2048):
            size, checksum = size + len(piece), crc32(piece, checksum)
    say(repr((path, size, checksum)))


def walk(path: str, mode: int = 0) -> None:
    if not (mode or os.stat(path)[0]) & 0x4000:
        stamp(path)
        return
    say(repr((path, -1, 0)))
    for entry in list(os.ilistdir(path)):  # type: ignore[attr-defined]
        walk(path + "/" + entry[0], entry[1])


def read(path: str, offset: int, lines: int, size: int) -> None:
    with open(path, "rb") as file:
        file.seek(offset)
        for _ in range(lines):
            if piece := file.read(size):
                say(b2a_base64(piece).decode().strip())


def write(path: str, packed: str, is_first: bool, is_last: bool) -> None:
    global target
    if is_first:
        target = open(path, "wb")  # noqa: SIM115
    target.write(deflate.DeflateIO(io.BytesIO(a2b_base64(packed))).read())
    if is_last:
        target.close()
        stamp(path)


said = 0
target: "io.BufferedWriter"
