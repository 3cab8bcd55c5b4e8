"""Turns a CSV file or an Excel workbook into rows of text."""

import csv
import io
import re
import warnings
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple
from zipfile import ZipFile

from crewtable.errors import CrewtableError
from crewtable.games import shown
from crewtable.language import say

MOST_BYTES = 1 << 20
MOST_UNPACKED_BYTES = 16 << 20
MOST_ROWS = 5000
MOST_COLUMNS = 200
SEPARATORS = ",;\t|"
ZIP_START = b"PK\x03\x04"
# An empty row, a line drawn between others, a Markdown fence, or a hint for Excel
NO_CONTENT = re.compile(r"([-=_`~]{3,}|```\w+|sep=.?)?")
END = "\N{END OF MEDIUM}"  # follows the text as a last row, unless an open quote swallows it


class Row(NamedTuple):
    line: int  # on which it starts
    cells: list[str]
    has_open_quote: bool = False

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Unclear(CrewtableError):
    """The list can be read once somebody has picked one of `choices` with `option`."""

    def __init__(self, problem: str, option: str, choices: Sequence[str]) -> None:
        *most, last = (shown(choice) for choice in choices[:20])
        named = f"{', '.join(most)} or {last}" if most else last
        super().__init__(f"{problem} Pick {named} with --{option}.")
        self.problem, self.option, self.choices = problem, option, list(choices)


def _with_content(rows: Iterable[Row]) -> list[Row]:
    found = list(islice((r for r in rows if not NO_CONTENT.fullmatch("".join(r.cells))), MOST_ROWS))
    if len(found) == MOST_ROWS or any(any(row.cells[MOST_COLUMNS:]) for row in found):
        raise CrewtableError(say("sheet_rows.too_many_cells", MOST_ROWS, MOST_COLUMNS))
    return [row._replace(cells=row.cells[:MOST_COLUMNS]) for row in found]


def _swallows_rows(cell: str, separator: str, width: int) -> bool:
    """A cell may have several lines, but not ones that look like the rows around it."""
    later_lines = cell.splitlines()[1:]
    return END in cell or any(line.count(separator) >= width - 1 for line in later_lines)


def _from_csv(text: str, separator: str) -> Iterable[Row]:
    lines = io.StringIO(f"{text}\n{END}", newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start, width = 1, 0
    for cells in reader:
        width = max(width, len(cells))
        is_open = reader.line_num > start and any(
            _swallows_rows(cell, separator, width) for cell in cells
        )
        if cells != [END]:
            yield Row(start, [cell.strip() for cell in cells], is_open)
        start = reader.line_num + 1


def _from_workbook(data: bytes) -> dict[str, list[Row]]:
    """Its visible sheets that are not empty, by name."""
    from openpyxl import load_workbook

    if sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist()) > MOST_UNPACKED_BYTES:
        raise CrewtableError(say("sheet_rows.too_large_unpacked", MOST_UNPACKED_BYTES >> 20))
    sheets = {}
    for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
        sheet.reset_dimensions()  # some programs state them wrongly
        rows = _with_content(
            Row(line, ["" if cell is None else str(cell).strip() for cell in cells[:MOST_COLUMNS]])
            for line, cells in enumerate(sheet.iter_rows(values_only=True), 1)
            if cells
        )
        if rows and sheet.sheet_state == "visible":
            sheets[sheet.title] = rows
    return sheets


def _sheet(data: bytes, chosen: str | None) -> list[Row]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
            sheets = _from_workbook(data)
    except CrewtableError:
        raise
    except Exception:  # a damaged workbook fails in whichever parser meets the damage
        raise CrewtableError(say("sheet_rows.damaged")) from None
    named = [name for name in sheets if chosen is None or chosen.casefold() == name.casefold()]
    if sheets and len(named) != 1:
        problem = (
            say("sheet_rows.no_sheet", shown(chosen))
            if chosen
            else say("sheet_rows.several_sheets")
        )
        raise Unclear(problem, "sheet", list(sheets))
    return sheets[named[0]] if sheets else []


def readings(data: bytes, sheet: str | None) -> list[list[Row]]:
    """A workbook has one, and a text has one for each separator that it might use."""
    if len(data) > MOST_BYTES:
        raise CrewtableError(say("sheet_rows.too_large", MOST_BYTES >> 20))
    if data.startswith(ZIP_START):
        return [_sheet(data, sheet)]
    try:
        text = data.decode("utf-8-sig")
        return [_with_content(_from_csv(text, separator)) for separator in SEPARATORS]
    except UnicodeDecodeError:
        raise CrewtableError(say("sheet_rows.encoding")) from None
    except csv.Error as error:
        raise CrewtableError(f"{error}. Is a quote left open?") from None
