"""Reads files of records: JSON Lines, one game a line."""

import json
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import BinaryIO, NamedTuple

from crewtable.errors import CrewtableError
from crewtable.games import Malformed, Record

MAX_LINE_BYTES = 256 * 1024
MAX_ID_CHARACTERS = 200
SQLITE_MAGIC = b"SQLite format 3\0"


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


def _lines(file: BinaryIO) -> Iterator[Line]:
    number = 0
    while data := file.readline(MAX_LINE_BYTES + 1):
        if not number and data.startswith(SQLITE_MAGIC):
            raise CrewtableError("That is a logbook. `crewtable logs export` writes its records.")
        number += 1
        rest = data
        while len(rest) > MAX_LINE_BYTES and not rest.endswith(b"\n"):
            rest = file.readline(MAX_LINE_BYTES + 1)
        if len(data) > MAX_LINE_BYTES or data.strip(b" \t\r\n\xef\xbb\xbf"):
            yield Line(number, data)


def read_lines(path: str | Path) -> Iterator[Line]:
    """The lines that are not blank, in bounded memory. The path `-` is standard input."""
    try:
        with nullcontext(sys.stdin.buffer) if str(path) == "-" else open(path, "rb") as file:
            yield from _lines(file)
    except OSError as error:
        raise CrewtableError(f"Cannot read {path}: {error.strerror}.") from error


def json_line(value: object) -> str:
    return _ENCODER.encode(value) + "\n"


_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)
