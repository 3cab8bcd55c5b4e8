"""Results as CSV, and as one printable page that needs no other file."""

import csv
import io
from html import escape
from typing import Any

from crewtable.logbook.exchange import as_cell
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


def to_csv(rows: list[dict[str, Any]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerows(rows[:1])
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
    parts = [f"<h1>{name}</h1>\n<p>{tables.conditions(event)}</p>\n"]
    parts += [_html(tables.standings(board, size), 2) for size in board.divisions]
    parts.append(f"<p>{tables.LEGEND} {TIE_BREAKS}</p>\n")
    parts += [_html(tables.comparison(board, size), 1, RESULTS_A_PAGE) for size in board.divisions]
    parts.append(_html(tables.rulings(event)))
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width">\n'
        f"<title>{name}</title>\n<style>{STYLE}</style>\n{''.join(parts)}</html>\n"
    )
