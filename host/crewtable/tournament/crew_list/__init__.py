"""Reads a crew list, as a spreadsheet or a form saves it, or as somebody types it."""

import re
from typing import NamedTuple

from crewtable.errors import CrewtableError
from crewtable.games import shown
from crewtable.sheet_rows import MOST_BYTES, Unclear, readings
from crewtable.tournament.crew_list.columns import (
    SIZE,
    Picks,
    Roles,
    find_roles,
    is_number,
    plain,
    size_in,
)
from crewtable.tournament.crew_list.layout import Layout, find_layout
from crewtable.tournament.crews import SIZES, Entrant
from crewtable.tournament.names import clean_text, counted, name_key, read_members

__all__ = ["MOST_BYTES", "CrewList", "Picks", "Unclear", "read_crews", "typed"]

MOST_REMARKS = 5  # of one kind
ENDS_IN_A_SIZE = re.compile(rf"([,;|:\t(]| -) *{SIZE.pattern}\)?$")


class CrewList(NamedTuple):
    entrants: list[Entrant]
    remarks: list[str]  # on all that was left out or filled in
    unused: list[str]  # columns, by their titles


def _entrant(name: str, size: str, usual_size: int, members: tuple[str, ...] = ()) -> Entrant:
    name, players = clean_text(name, "The crew's name"), size_in(size.strip())
    if size.strip() and not players:
        raise CrewtableError(f"A crew has 2 to 5 players, not {shown(size)}.")
    listed = len(members) if len(members) in SIZES else usual_size
    return Entrant(name, players or listed, members)


def typed(text: str, usual_size: int) -> Entrant:
    """A name, perhaps with a comma and the crew's size after it."""
    name, comma, size = text.rpartition(",")
    if comma and is_number(size.strip()):
        return _entrant(name, size, usual_size)
    return _entrant(text, "", usual_size)


def _entrants(layout: Layout, roles: Roles, usual_size: int) -> list[Entrant]:
    entrants, lines = [], dict[str, int]()
    for index, row in enumerate(layout.body):
        name, size = roles.name.cells[index], roles.size.cells[index] if roles.size else ""
        try:
            if len(name.splitlines()) > 1:
                raise CrewtableError("The crew's name has several lines. Is a quote left open?")
            if not size and ENDS_IN_A_SIZE.search(name):
                raise CrewtableError(
                    f"{shown(name)} seems to end in a size. Give the size a column of its own."
                )
            members = read_members(column.cells[index] for column in roles.members)
            entrant = _entrant(name, size, usual_size, members)
            if (first := lines.setdefault(name_key(entrant.name), row.line)) != row.line:
                raise CrewtableError(f"The crew {shown(entrant.name)} is on line {first} too.")
        except CrewtableError as error:
            raise CrewtableError(f"line {row.line}: {error}") from None
        entrants.append(entrant)
    return entrants


def _some(texts: list[str]) -> str:
    more = len(texts) - MOST_REMARKS
    return ", ".join(texts[:MOST_REMARKS]) + (f" and {more} more" if more > 0 else "")


def _remarks(layout: Layout, roles: Roles, entrants: list[Entrant], usual_size: int) -> list[str]:
    remarks = []
    if skipped := [f"line {r.line} {shown(' '.join(r.filled))}" for r in layout.skipped]:
        remarks.append(f"Not a crew: {_some(skipped)}.")
    if unused := [shown(column.title) for column in roles.unused]:
        remarks.append(f"Columns that are not used: {_some(unused)}.")
    sizes = roles.size.cells if roles.size else [""] * len(entrants)
    unsized = [e for e, size in zip(entrants, sizes, strict=True) if not size]
    if usual := [e.name for e in unsized if len(e.members) not in SIZES]:
        whom = _some(usual) if len(usual) < len(entrants) else counted(len(usual), "crew")
        remarks.append(f"No size is given for {whom}, so that is {usual_size}.")
    if from_names := [e.name for e in unsized if len(e.members) in SIZES]:
        remarks.append(f"The size is the number of names for {_some(from_names)}.")
    if uneven := [e.name for e in entrants if e.members and len(e.members) != e.players]:
        remarks.append(f"The number of names is not the size for {_some(uneven)}.")
    return remarks


def read_crews(data: bytes, source: str, usual_size: int, picks: Picks | None = None) -> CrewList:
    picks = picks or Picks()
    headings = {plain(pick) for pick in (picks.name, picks.size, *picks.members) if pick}
    try:
        layout = find_layout(readings(data, picks.sheet), headings)
        if not layout.body:
            raise CrewtableError("it names no crew.")
        roles = find_roles(layout.headings, layout.body, picks)
        entrants = _entrants(layout, roles, usual_size)
    except Unclear as unclear:
        raise Unclear(f"{source}: {unclear.problem}", unclear.option, unclear.choices) from None
    except CrewtableError as error:
        raise CrewtableError(f"{source}: {error}") from None
    unused = [column.title for column in roles.unused]
    return CrewList(entrants, _remarks(layout, roles, entrants, usual_size), unused)
