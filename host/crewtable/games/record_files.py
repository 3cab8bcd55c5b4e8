"""Reads files of records: JSON Lines, one game a line."""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from itertools import count
from pathlib import Path
from typing import BinaryIO, NamedTuple, TypeVar

from crewtable.errors import CrewtableError
from crewtable.games import Malformed, Record

MAX_LINE_BYTES = 256 * 1024
MAX_ID_CHARACTERS = 200
MAX_LINES = 1_000_000
# In a row, without anything that looks like a record: the wrong file, and maybe an endless one
MAX_STRAY_LINES, MAX_STRAY_BYTES = 10_000, 16 << 20
MAX_BATCH_BYTES = 4 << 20
BLANKS = b" \t\r\n\xef\xbb\xbf"  # and the byte order mark
LIKE_A_RECORD = re.compile(rb'\{\s*".*\}')
SQLITE_MAGIC = b"SQLite format 3\0"

Item = TypeVar("Item")


class Line(NamedTuple):
    number: int
    data: bytes

    def record(self) -> Record:
        if len(self.data) > MAX_LINE_BYTES:
            raise Malformed(f"longer than the limit of {MAX_LINE_BYTES // 1024} KB")
        try:
            record = json.loads(self.data.decode("utf-8-sig"))
        except UnicodeDecodeError:
            raise Malformed("not UTF-8 text; save the file as UTF-8") from None
        except json.JSONDecodeError as error:
            cause = f"{error.msg.removesuffix(' at')} at column {error.pos + 1}"
            raise Malformed(f"not one whole JSON record on one line: {cause}") from None
        except RecursionError:
            raise Malformed("nested too deeply") from None
        except ValueError:
            raise Malformed("a number is too long") from None
        if not isinstance(record, dict):
            raise Malformed("expected a record in { }, one on each line")
        name = record.get("id")
        if type(name) not in (str, int, type(None)) or len(str(name)) > MAX_ID_CHARACTERS:
            raise Malformed(f"id must be an integer or text of up to {MAX_ID_CHARACTERS} letters")
        return record

    def blame(self, error: Malformed) -> str:
        return f"line {self.number}: {error}"


class _Endless(Exception):
    """Its text names the limit that was passed."""


def _read_line(file: BinaryIO) -> tuple[bytes, int]:
    """The start of the next line, and how many bytes of it were passed."""
    data = rest = file.readline(MAX_LINE_BYTES + 1)
    size = len(data)
    while len(rest) > MAX_LINE_BYTES and not rest.endswith(b"\n") and size <= MAX_STRAY_BYTES:
        rest = file.readline(MAX_LINE_BYTES + 1)
        size += len(rest)
    return data, size


def _lines(file: BinaryIO) -> Iterator[Line]:
    stray_lines = stray_bytes = 0
    for number in count(1):
        data, size = _read_line(file)
        if not data:
            return
        if number == 1 and data.startswith(SQLITE_MAGIC):
            raise CrewtableError("That is a logbook. `crewtable logs export` writes its records.")
        content, is_overlong = data.strip(BLANKS), size > MAX_LINE_BYTES
        if not is_overlong and LIKE_A_RECORD.fullmatch(content):
            stray_lines = stray_bytes = 0
        else:
            stray_lines, stray_bytes = stray_lines + 1, stray_bytes + size
        if number > MAX_LINES:
            raise _Endless(f"{number}: the limit is {MAX_LINES:,} lines. Split it")
        if stray_lines > MAX_STRAY_LINES:
            raise _Endless(f"{number}: over {MAX_STRAY_LINES:,} lines in a row hold no record")
        if stray_bytes > MAX_STRAY_BYTES:
            raise _Endless(f"{number}: over {MAX_STRAY_BYTES >> 20} MB in a row hold no record")
        if content or is_overlong:
            yield Line(number, data)


def read_lines(path: str | Path) -> Iterator[Line]:
    """The lines that are not blank, in bounded memory. The path `-` is standard input."""
    try:
        with nullcontext(sys.stdin.buffer) if str(path) == "-" else open(path, "rb") as file:
            yield from _lines(file)
    except _Endless as limit:
        raise CrewtableError(f"Stopped reading {path} at line {limit}.") from None
    except OSError as error:
        raise CrewtableError(f"Cannot read {path}: {error.strerror}.") from error


def in_batches(items: Iterable[Item], most: int) -> Iterator[list[Item]]:
    """Long lines make a batch smaller. If reading fails, what was read until then comes first."""
    batch: list[Item] = []
    size = 0
    try:
        for item in items:
            batch.append(item)
            size += len(item.data) if isinstance(item, Line) else 0
            if len(batch) == most or size > MAX_BATCH_BYTES:
                yield batch
                batch, size = [], 0
    except CrewtableError:
        if batch:
            yield batch
        raise
    if batch:
        yield batch


def json_line(value: object) -> str:
    return _ENCODER.encode(value) + "\n"


_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)
