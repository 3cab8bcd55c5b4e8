"""Results as CSV and as a page to print, and the files that they are saved in."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from hashlib import file_digest, sha256
from pathlib import Path

from crewtable import whole_files
from crewtable.errors import CrewtableError
from crewtable.language import say
from crewtable.logbook.exports import as_cell
from crewtable.tournament import printing, tables, wording
from crewtable.tournament.board import Board
from crewtable.tournament.embargo import Embargo
from crewtable.tournament.event import Event
from crewtable.tournament.tables import Table

RESULTS_A_PAGE = 12  # columns
NUMBERS_A_PAGE = 18
CSV_FILE_ENCODING = "utf-8-sig"  # without the mark, Excel garbles umlauts
PAGE_SUFFIXES = ".html", ".htm"
NOT_WRITTEN = ".pdf", ".xlsx", ".xls", ".ods", ".docx", ".json"
SCHEMA = "CREATE TABLE IF NOT EXISTS exports (digest BLOB, kind TEXT, PRIMARY KEY (digest, kind))"


def to_csv(board: Board, embargo: Embargo, *, deals: bool) -> str:
    rows = tables.deal_rows(board, embargo) if deals else tables.standing_rows(board)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(rows[0] if rows else tables.DEAL_COLUMNS)
    writer.writerows(map(as_cell, row.values()) for row in rows)
    return text.getvalue()


def _cut(table: Table, repeated: int = 0, step: int = NUMBERS_A_PAGE) -> Iterator[Table]:
    """A table too wide for paper becomes several, each with its first `repeated` columns."""
    for start in range(repeated, len(table.headings) if table.rows else 0, step):
        yield Table(
            table.title if start == repeated else "",
            table.headings[:repeated] + table.headings[start : start + step],
            [row[:repeated] + row[start : start + step] for row in table.rows],
        )


def to_page(board: Board) -> str:
    event = board.event
    standings = [tables.standings(board, size) for size in tables.rankings(board)]
    details = [*_cut(tables.members(board))]
    for size in board.divisions:
        details += _cut(tables.comparison(board, size), 1, RESULTS_A_PAGE)
    details += [*_cut(tables.flags(board)), *_cut(tables.rulings(event))]
    return printing.render(
        "results.html",
        name=event.name,
        date=say("dates.day", date.fromisoformat(board.date)),
        conditions=wording.conditions(event),
        standings=[part for table in standings for part in _cut(table, 2)],
        is_mixed=len(standings) > 1,
        details=details,
    )


def save(event: Event, kind: str, data: bytes, path: Path) -> None:
    """Replaces only this event's export of this kind, and only as it was written."""
    if path.suffix.lower() in NOT_WRITTEN:
        raise CrewtableError(
            f"crewtable writes no {path.suffix} files. A page to print, or to save as PDF, ends in"
            " .html, and results for a spreadsheet in .csv."
        )
    logbook, kind, digest = event.logbook, f"{event.id} {kind}", sha256(data).digest()

    def is_ours(existing: Path) -> bool:
        with existing.open("rb") as file:
            found = file_digest(file, "sha256").digest()
        sql = "SELECT 1 FROM exports WHERE digest = ? AND kind = ?"
        is_noted = logbook.has_table("exports") and logbook.query(sql, (found, kind))
        return found == digest or bool(is_noted)

    with whole_files.drafting(path, is_ours) as draft:
        draft.write_bytes(data)
        # A logbook that cannot be written still exports. That file is then never replaced.
        with suppress(CrewtableError), logbook.transaction() as connection:
            connection.execute(SCHEMA)
            connection.execute("INSERT OR IGNORE INTO exports VALUES (?, ?)", (digest, kind))
