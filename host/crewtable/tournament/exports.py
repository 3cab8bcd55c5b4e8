"""Results as CSV, and as one printable page that needs no other file."""

import csv
import io
from html import escape
from pathlib import Path

from crewtable.errors import CrewtableError
from crewtable.logbook.exports import as_cell
from crewtable.tournament import tables
from crewtable.tournament.board import TIE_BREAKS, Board

RESULTS_A_PAGE = 12  # columns
NUMBERS_A_PAGE = 18
STYLE = """
@page { size: landscape; margin: 12mm }
body { font: 10pt/1.35 system-ui, sans-serif; margin: 1.5em; color: #000; background: #fff }
h1 { margin: 0 } h2 { font-size: 1.2em; margin: 1.4em 0 .4em; break-after: avoid }
table { border-collapse: collapse; margin-bottom: 1em; font-variant-numeric: tabular-nums }
th, td { padding: .2em .6em; border-bottom: 1px solid #bbb; text-align: left }
th { border-bottom: 2px solid #000 } tr { break-inside: avoid }
@media print { body { margin: 0 } }
"""
PAGE_START = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>"""
CSV_FILE_ENCODING = "utf-8-sig"  # without the mark, Excel garbles umlauts


def to_csv(board: Board, *, deals: bool) -> str:
    rows = tables.deal_rows(board) if deals else tables.standing_rows(board)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(rows[0] if rows else tables.DEAL_COLUMNS)
    writer.writerows(map(as_cell, row.values()) for row in rows)
    return text.getvalue()


def _row(tag: str, cells: tuple[object, ...]) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(str(cell))}</{tag}>" for cell in cells) + "</tr>\n"


def _html(table: tables.Table, repeated: int = 0, step: int = NUMBERS_A_PAGE) -> str:
    """A table too wide for paper is cut into several, each with its first `repeated` columns."""
    if not table.rows:
        return ""
    html, width = f"<h2>{escape(table.title)}</h2>\n", len(table.headings)
    for start in range(repeated, width, step):
        head, *body = (
            r[:repeated] + r[start : start + step] for r in (table.headings, *table.rows)
        )
        cells = "".join(_row("td", row) for row in body)
        html += f"<table><thead>{_row('th', head)}</thead><tbody>\n{cells}</tbody></table>\n"
    return html


def to_page(board: Board) -> str:
    event, name = board.event, escape(board.event.name)
    parts = [f"<h1>{name}</h1>\n<p>{escape(tables.conditions(event))}</p>\n"]
    parts += [_html(tables.standings(board, size), 2) for size in board.divisions]
    parts.append(f"<p>{tables.LEGEND} {TIE_BREAKS}</p>\n")
    parts += [_html(tables.comparison(board, size), 1, RESULTS_A_PAGE) for size in board.divisions]
    parts.append(_html(tables.rulings(event)))
    return f"{PAGE_START}{name}</title>\n<style>{STYLE}</style>\n{''.join(parts)}</html>\n"


def save(text: str, path: Path) -> None:
    """Replaces an earlier export of the same kind, and no other file."""
    is_page = text.startswith(PAGE_START)
    encoding = "utf-8" if is_page else CSV_FILE_ENCODING
    start = (PAGE_START if is_page else text.splitlines()[0]).encode(encoding)
    try:
        if path.is_file():
            with path.open("rb") as earlier:
                if earlier.read(len(start)) not in (start, b""):
                    raise CrewtableError(
                        f"{path} exists, and is no such export. Name another file."
                    )
        path.write_bytes(text.encode(encoding))
    except OSError as error:
        raise CrewtableError(f"Cannot write {path}: {error.strerror}.") from error
