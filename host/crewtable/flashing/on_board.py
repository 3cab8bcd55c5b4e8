"""The board's end of `channel.py`, sent as text through the raw REPL."""

import gc
import io
import os
import sys
from binascii import crc32

ESCAPE = b"\xf5"
BATCH_BYTES = 8192
CHUNK_BYTES = 2048
MARK_BYTES = 8
WINDOW_BYTES = 128  # two fit the input ring, so no stall can lose a byte


def hide(data: bytes, control: bytes) -> bytes:
    return data.replace(ESCAPE, ESCAPE + b"e").replace(control, ESCAPE + b"c")


def reveal(data: bytes, control: bytes) -> bytes:
    return data.replace(ESCAPE + b"c", control).replace(ESCAPE + b"e", ESCAPE)


def receive(size: int, checksum: int) -> None:
    heard, rest = 0, b""
    packed.seek(0)
    sys.stdout.write("?")  # one ahead, so that the line does not fall idle
    for start in range(0, size, WINDOW_BYTES):
        if size - start > WINDOW_BYTES:
            sys.stdout.write("?")
        window = sys.stdin.buffer.read(min(WINDOW_BYTES, size - start))
        heard, window = crc32(window, heard), rest + window
        rest = ESCAPE if window.endswith(ESCAPE) else b""
        packed.write(reveal(window.rstrip(ESCAPE), b"\3"))
    if heard != checksum:
        raise ValueError("a command arrived damaged")
    packed.seek(0)


def obey(size: int, checksum: int) -> None:
    from deflate import DeflateIO  # type: ignore[import-not-found]

    global said, batch
    receive(size, checksum)
    said, batch = 0, DeflateIO(packed)
    gc.collect()  # the inflater's window then takes the place of the last one
    while call := batch.readline():
        eval(call.decode().strip())
    say(said.to_bytes(4, "big"))


def say(data: bytes) -> None:
    global said
    said = crc32(data, said)
    sys.stdout.buffer.write(hide(data, b"\4"))


def stamp(file: "io.BufferedIOBase") -> "tuple[int, int]":
    size = checksum = 0
    while chunk := file.read(CHUNK_BYTES):
        size, checksum = size + len(chunk), crc32(chunk, checksum)
    return size, checksum


def walk(path: str, mode: int = 0) -> None:
    if (mode or os.stat(path)[0]) & 0x4000:
        say(repr((path, (-1, 0))).encode() + b"\n")
        for entry in list(os.ilistdir(path)):  # type: ignore[attr-defined]
            walk(path + "/" + entry[0], entry[1])
    else:
        with open(path, "rb") as file:
            say(repr((path, stamp(file))).encode() + b"\n")


def read(path: str, offset: int, chunks: int) -> None:
    with open(path, "rb") as file:
        file.seek(offset)
        for _ in range(chunks):
            say(file.read(CHUNK_BYTES))


def mark(chunk: bytes) -> bytes:
    """Tells chunks apart. A checksum alone would match by chance at some offset of a file."""
    return chunk[:4] + crc32(chunk).to_bytes(4, "big")


def marks(path: str) -> None:
    with open(path, "rb") as file:
        while len(chunk := file.read(CHUNK_BYTES)) == CHUNK_BYTES:
            say(mark(chunk))


def create(path: str) -> None:
    global target
    target = open(path, "w+b")  # noqa: SIM115


def append(size: int) -> None:
    target.write(batch.read(size))


def reuse(path: str, offset: int) -> None:
    with open(path, "rb") as file:
        file.seek(offset)
        target.write(file.read(CHUNK_BYTES))


def finish(size: int, checksum: int) -> None:
    with target:
        target.flush()
        target.seek(0)
        if stamp(target) != (size, checksum):
            raise OSError("a file does not read back")


# Made once, since large buffers that come and go break the heap up. Packing can add a little.
packed = io.BytesIO(bytearray(BATCH_BYTES + 64))
said = 0
batch: "io.BufferedIOBase"
target: "io.BufferedRandom"
