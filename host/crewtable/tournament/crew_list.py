"""Reads a crew list, as a spreadsheet saves it or as somebody types it."""

import csv
import io
import re
from itertools import pairwise
from typing import NamedTuple

from crewtable.errors import CrewtableError
from crewtable.games import shown
from crewtable.tournament.event import clean_text

MOST_CREWS = 1000
MOST_BYTES = 1 << 20
MOST_TITLE_ROWS = 20
SEPARATORS = ",;\t|"
# The first that a header has counts: in a list with "crew" and "name", the name is a person's.
NAME_HEADINGS = ("crew", "crews", "crewname", "team", "teams", "teamname", "mannschaft", "name")
SIZE_HEADINGS = (
    "players",
    "numberofplayers",
    "size",
    "crewsize",
    "spieler",
    "spielerzahl",
    "personen",
    "anzahl",
    "größe",
    "members",
)
SIZE = re.compile(r"0*([2-5])([.,]0+)?")
# An empty row, a line drawn between others, a Markdown fence, or a hint for Excel
NO_CONTENT = re.compile(r"([-=_`~]{3,}|```\w+|sep=.?)?")
NUMBER = re.compile(r"[+-]?[\d.,]+")
# How a title reads, and a crew's name hardly does
TITLE = re.compile(
    r":$|^#+\s|^(names|namen|gruppe)$|\b(crews|teams|participants|entrants|teilnehmer(liste)?"
    r"|mannschaften|gruppen|(crew|team)[ _-]?(name[ns]|liste?))\b",
    re.IGNORECASE,
)

Row = tuple[int, list[str]]  # with the line on which it ends
Listed = tuple[int, str, str]  # a crew's line, name and size


class Entrant(NamedTuple):
    name: str
    players: int


def entrant(name: str, size: str, usual_size: int) -> Entrant:
    name, match = clean_text(name, "The crew's name"), SIZE.fullmatch(size.strip())
    if size.strip() and not match:
        raise CrewtableError(f"A crew has 2 to 5 players, not {shown(size)}.")
    return Entrant(name, int(match[1]) if match else usual_size)


def typed(text: str, usual_size: int) -> Entrant:
    """A name, perhaps with a comma and the crew's size after it."""
    name, comma, size = text.rpartition(",")
    if comma and NUMBER.fullmatch(size.strip()):
        return entrant(name, size, usual_size)
    return entrant(text, "", usual_size)


def _rows(text: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    rows = [(reader.line_num, [cell.strip() for cell in cells]) for cells in reader]
    return [row for row in rows if not NO_CONTENT.fullmatch("".join(row[1]))]


def _heading(cells: list[str], headings: tuple[str, ...]) -> int | None:
    """The column with one of these headings. A row with a number in it is no header."""
    if any(map(NUMBER.fullmatch, cells)):
        return None
    plain = [re.sub(r"[\W_]", "", cell).casefold() for cell in cells]
    folded = [heading.casefold() for heading in headings]
    return next((plain.index(heading) for heading in folded if heading in plain), None)


class _Reading(NamedTuple):
    """What one separator makes of a list with a header."""

    columns: int
    overflow: Row | None  # a row with more cells than the header
    crews: list[Listed]


def _under_header(rows: list[Row]) -> _Reading | None:
    headers = [
        (sum(map(bool, cells)), -index, name)
        for index, (_, cells) in enumerate(rows[:MOST_TITLE_ROWS])
        if (name := _heading(cells, NAME_HEADINGS)) is not None
    ]
    if not headers:
        return None
    columns, above, name = max(headers)  # the widest, since a title may be "Crews" too
    (_, header), *body = rows[-above:]
    size, padding = _heading(header, SIZE_HEADINGS), [""] * len(header)
    overflow = next((row for row in body if any(row[1][len(header) :])), None)
    padded = [(line, cells + padding) for line, cells in body if cells != header]
    crews = [(line, cells[name], "" if size is None else cells[size]) for line, cells in padded]
    return _Reading(columns, overflow, crews)


def _refuse_a_title(names: list[Listed]) -> None:
    """A first line that is worded like one, or that alone is set apart, need not be a crew."""
    gaps = [below[0] - above[0] > 1 for above, below in pairwise(names)]
    is_apart = len(gaps) > 1 and gaps[0] and not any(gaps[1:])
    worded = [bool(TITLE.search(name)) for _, name, _ in names]
    if is_apart or (not all(worded) and worded[0]):
        line, name, _ = names[0]
        raise CrewtableError(
            f"line {line}, {shown(name)}, may be a title or a crew. Put the header `crew` on a line"
            " of its own, above the first crew."
        )


def _without_header(tables: list[list[Row]]) -> list[Listed]:
    """Names alone, or each with a size. Anything more needs a header to explain it."""
    rows = max(tables, key=lambda rows: sum(len(cells) for _, cells in rows))
    filled = [(line, [*filter(None, cells)]) for line, cells in rows]
    if all(len(cells) == 1 for _, cells in filled):
        names = [(line, cells[0], "") for line, cells in filled]
        _refuse_a_title(names)
        return names
    for rows in tables:
        filled = [(line, [*filter(None, cells)]) for line, cells in rows]
        if all(len(cells) == 2 and NUMBER.fullmatch(cells[1]) for _, cells in filled):
            return [(line, cells[0], cells[1]) for line, cells in filled]
    raise CrewtableError("its columns are unclear. Start it with the header: crew,players")


def _crew_rows(text: str) -> list[Listed]:
    tables = [_rows(text, separator) for separator in SEPARATORS]
    readings = [reading for rows in tables if (reading := _under_header(rows))]
    if not readings:
        first = [cells for rows in tables for _, cells in rows[:1]]
        if any(_heading(cells, SIZE_HEADINGS) is not None for cells in first):
            raise CrewtableError("no column is headed crew, team or name.")
        return _without_header(tables)

    def fit(reading: _Reading) -> tuple[int, bool]:
        # In a single column, a comma is part of the name unless a number follows it.
        return reading.columns, not reading.overflow or bool(
            SIZE.fullmatch(reading.overflow[1][-1])
        )

    best = max(readings, key=fit)
    if best.overflow:
        raise CrewtableError(
            f"line {best.overflow[0]} has more cells than the header. Give every column a heading,"
            " and put quotes around a name with a separator in it."
        )
    return best.crews


def read_crews(data: bytes, source: str, usual_size: int) -> list[Entrant]:
    if len(data) > MOST_BYTES:
        raise CrewtableError(f"{source} is over {MOST_BYTES >> 20} MB, which is no crew list.")
    try:
        rows = _crew_rows(data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise CrewtableError(f"{source} is not UTF-8 text. Save it as CSV UTF-8.") from None
    except (csv.Error, CrewtableError) as error:
        raise CrewtableError(f"{source}: {error}") from None
    entrants = []
    for line, name, size in rows:
        try:
            entrants.append(entrant(name, size, usual_size))
        except CrewtableError as error:
            raise CrewtableError(f"{source}, line {line}: {error}") from None
    if not entrants:
        raise CrewtableError(f"{source} names no crew.")
    return entrants
