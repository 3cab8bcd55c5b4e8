"""Finds a list's separator and its header."""

import re
from collections.abc import Collection
from itertools import pairwise
from typing import NamedTuple

from crewtable.errors import CrewtableError
from crewtable.games import shown
from crewtable.language import say
from crewtable.sheet_rows import Row
from crewtable.tournament.crew_list.columns import SIZE, is_heading, is_number, plain

MOST_TITLE_ROWS = 20
# How a title reads, and a crew's name hardly does
TITLE = re.compile(
    r"[:?]$|^#+\s|^(namen|gruppe|mannschaft)$|\bnames?$|\b(crews|teams|participants|entrants|teilnehmer(liste)?"
    r"|mannschaften|gruppen|(crew|team)[ _-]?(name[ns]|liste?))\b",
    re.IGNORECASE,
)


class Layout(NamedTuple):
    headings: list[str]
    body: list[Row]
    skipped: list[Row]  # titles, and repeats of the header

    @property
    def overflow(self) -> Row | None:
        """A row with more cells than the header."""
        return next((row for row in self.body if any(row.cells[len(self.headings) :])), None)


def _is_header(rows: list[Row], index: int, picked: Collection[str]) -> bool:
    """It has no number, and a heading that we know, or one that stands above sizes."""
    cells = rows[index].cells
    if any(map(is_number, cells)):
        return False
    if any(is_heading(cell) or plain(cell) in picked for cell in cells if cell):
        return True
    below = rows[index + 1].cells if index + 1 < len(rows) else []
    heads_sizes = any(c and SIZE.fullmatch(b) for c, b in zip(cells, below, strict=False))
    return heads_sizes and len(rows[index].filled) > 1


def _under_header(rows: list[Row], picked: Collection[str]) -> Layout | None:
    """The widest header counts, since a title may be "Crews" too."""
    found = [i for i in range(min(len(rows), MOST_TITLE_ROWS)) if _is_header(rows, i, picked)]
    if not found:
        return None
    index = max(found, key=lambda index: (len(rows[index].filled), -index))
    header, below = rows[index].cells, rows[index + 1 :]
    repeats = [row for row in below if row.cells == header]
    return Layout(header, [row for row in below if row.cells != header], rows[:index] + repeats)


def _refuse_a_title(rows: list[Row]) -> None:
    """A first line that is worded like one, or that alone is set apart, need not be a crew."""
    gaps = [below.line - above.line > 1 for above, below in pairwise(rows)]
    is_apart = len(gaps) > 1 and gaps[0] and not any(gaps[1:])
    worded = [bool(TITLE.search(row.filled[0])) for row in rows]
    if is_apart or (not all(worded) and worded[0]):
        raise CrewtableError(say("crew_list.title_or_crew", rows[0].line, shown(rows[0].filled[0])))


def _refuse_open_quotes(rows: list[Row]) -> None:
    for row in rows:
        if row.has_open_quote:
            raise CrewtableError(say("crew_list.open_quote", row.line))


def _without_header(readings: list[list[Row]]) -> Layout:
    """Names, perhaps each with a size. Anything more needs a header to explain it."""
    widest = max(readings, key=lambda rows: sum(len(row.cells) for row in rows))
    _refuse_open_quotes(widest)
    if all(len(row.filled) == 1 for row in widest):
        _refuse_a_title(widest)
        return Layout(["crew"], [row._replace(cells=row.filled) for row in widest], [])
    for rows in readings:
        sized = [len(row.filled) == 2 and is_number(row.filled[1]) for row in rows]
        # A first line without a size may be a title.
        if sized[0] and all(
            is_sized or len(row.filled) == 1 for row, is_sized in zip(rows, sized, strict=True)
        ):
            return Layout(["crew", "players"], [row._replace(cells=row.filled) for row in rows], [])
    raise CrewtableError(say("crew_list.unclear_columns"))


def _fit(layout: Layout) -> tuple[int, bool]:
    # In a single column, a comma is part of the name unless a size follows it.
    overflow = layout.overflow
    return sum(map(bool, layout.headings)), not overflow or bool(SIZE.fullmatch(overflow.cells[-1]))


def find_layout(readings: list[list[Row]], picked: Collection[str]) -> Layout:
    """`picked` are the headings that somebody has named."""
    headed = [(layout, rows) for rows in readings if (layout := _under_header(rows, picked))]
    if not headed:
        return _without_header(readings)
    layout, rows = max(headed, key=lambda each: _fit(each[0]))
    _refuse_open_quotes(rows)
    if row := layout.overflow:
        raise CrewtableError(say("crew_list.overflow", row.line))
    above = [row for row in layout.skipped if row.cells != layout.headings]
    if len(layout.headings) == 1 and sum(not TITLE.search(row.filled[0]) for row in above) > 1:
        raise CrewtableError(say("crew_list.titles_or_crews", shown(layout.headings[0])))
    for row in above:
        if any(SIZE.fullmatch(cell) for cell in row.filled[1:]):
            raise CrewtableError(say("crew_list.above_header", row.line))
    return layout
