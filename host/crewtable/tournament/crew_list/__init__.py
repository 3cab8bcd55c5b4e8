"""Reads a crew list, as a spreadsheet or a form saves it, or as somebody types it."""

import re
from typing import NamedTuple

from crewtable.errors import CrewtableError
from crewtable.games import shown
from crewtable.games.phrasing import plural
from crewtable.language import say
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
from crewtable.tournament.names import clean_text, name_key, read_members

__all__ = ["MOST_BYTES", "CrewList", "Picks", "Unclear", "read_crews", "typed"]

MOST_REMARKS = 5  # of one kind
ENDS_IN_A_SIZE = re.compile(rf"([,;|:\t(]| -) *{SIZE.pattern}\)?$")


class CrewList(NamedTuple):
    entrants: list[Entrant]
    remarks: list[str]  # on all that was left out or filled in
    unused: list[str]  # columns, by their titles


def _entrant(name: str, size: str, usual_size: int, members: tuple[str, ...] = ()) -> Entrant:
    name, players = clean_text(name, say("entries.crews_name")), size_in(size.strip())
    if size.strip() and not players:
        raise CrewtableError(say("entries.bad_size", shown(size)))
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
                raise CrewtableError(say("crew_list.several_lines"))
            if not size and ENDS_IN_A_SIZE.search(name):
                raise CrewtableError(say("crew_list.ends_in_size", shown(name)))
            members = read_members(column.cells[index] for column in roles.members)
            entrant = _entrant(name, size, usual_size, members)
            if (first := lines.setdefault(name_key(entrant.name), row.line)) != row.line:
                raise CrewtableError(say("crew_list.twice", shown(entrant.name), first))
        except CrewtableError as error:
            raise CrewtableError(say("crew_list.in_line", row.line, error)) from None
        entrants.append(entrant)
    return entrants


def _some(texts: list[str]) -> str:
    more = len(texts) - MOST_REMARKS
    first = ", ".join(texts[:MOST_REMARKS])
    return say("crew_list.and_more", first, more) if more > 0 else first


def _remarks(layout: Layout, roles: Roles, entrants: list[Entrant], usual_size: int) -> list[str]:
    remarks = []
    if skipped := [
        say("crew_list.line", r.line, shown(" ".join(r.filled))) for r in layout.skipped
    ]:
        remarks.append(say("crew_list.skipped", _some(skipped)))
    if unused := [shown(column.title) for column in roles.unused]:
        remarks.append(say("crew_list.unused", _some(unused)))
    sizes = roles.size.cells if roles.size else [""] * len(entrants)
    unsized = [e for e, size in zip(entrants, sizes, strict=True) if not size]
    if usual := [e.name for e in unsized if len(e.members) not in SIZES]:
        whom = _some(usual) if len(usual) < len(entrants) else plural("crew_list.crews", len(usual))
        remarks.append(say("crew_list.usual_size", whom, usual_size))
    if from_names := [e.name for e in unsized if len(e.members) in SIZES]:
        remarks.append(say("crew_list.size_from_names", _some(from_names)))
    if uneven := [e.name for e in entrants if e.members and len(e.members) != e.players]:
        remarks.append(say("crew_list.uneven", _some(uneven)))
    return remarks


def read_crews(data: bytes, source: str, usual_size: int, picks: Picks | None = None) -> CrewList:
    picks = picks or Picks()
    headings = {plain(pick) for pick in (picks.name, picks.size, *picks.members) if pick}
    try:
        layout = find_layout(readings(data, picks.sheet), headings)
        if not layout.body:
            raise CrewtableError(say("crew_list.no_crew"))
        roles = find_roles(layout.headings, layout.body, picks)
        entrants = _entrants(layout, roles, usual_size)
    except Unclear as unclear:
        raise Unclear(f"{source}: {unclear.problem}", unclear.option, unclear.choices) from None
    except CrewtableError as error:
        raise CrewtableError(f"{source}: {error}") from None
    unused = [column.title for column in roles.unused]
    return CrewList(entrants, _remarks(layout, roles, entrants, usual_size), unused)
