"""Which column holds what. One is used only if no other could be meant."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from crewtable.games import shown
from crewtable.language import say
from crewtable.sheet_rows import Row, Unclear
from crewtable.tournament.names import BETWEEN_MEMBERS

NONE = "none"  # picks no column
NUMBER = re.compile(r"[+-]?[\d.,]+")
SIZE = re.compile(r"0*([2-5])(?:[.,]0+)?(?: [^\W\d]+)?")  # 4, 4.0 or 4 players
SPELT_SIZES = {
    "two": 2,
    "three": 3,
    "four": 4,
    "five": 5,
    "zwei": 2,
    "drei": 3,
    "vier": 4,
    "fünf": 5,
}
# Headings, once they are plain()
CREW = re.compile(r"(crew|team)(s|name)?")
SIZES = re.compile(r"players|size|spieler")  # anywhere in it
SURE_SIZES = re.compile(r"(crew|team|noof|numberof)?(players|size)|(anzahl)?spieler")
MEMBERS = re.compile(r"(crew|team)?(members|(player|member|spieler)(names|\d))")


class Picks(NamedTuple):
    """What somebody has said about a list. A column goes by its heading, or its number from 1."""

    sheet: str | None = None
    name: str | None = None
    size: str | None = None
    members: tuple[str, ...] = ()


class Column(NamedTuple):
    number: int  # from 1
    heading: str
    cells: list[str]  # one for each row

    @property
    def title(self) -> str:
        return " ".join(self.heading.split()) or str(self.number)

    @property
    def is_numbers(self) -> bool:
        return all(is_number(cell) for cell in self.cells if cell)

    @property
    def may_be_people(self) -> bool:
        return not any(re.search(r"[\d@]", cell) for cell in self.cells)

    @property
    def may_be_sizes(self) -> bool:
        is_counting = self.cells == [str(row) for row in range(1, len(self.cells) + 1)]
        return any(map(size_in, self.cells)) and not is_counting

    @property
    def lists_people(self) -> bool:
        heading = plain(self.heading)
        has_lists = all(BETWEEN_MEMBERS.search(cell) for cell in self.cells if cell)
        is_headed = MEMBERS.fullmatch(heading) or (SIZES.search(heading) and has_lists)
        return bool(is_headed) and not any(cell[:1].isdigit() for cell in self.cells)


class Roles(NamedTuple):
    name: Column
    size: Column | None
    members: list[Column]
    unused: list[Column]


def plain(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading).casefold()


def is_number(cell: str) -> bool:
    return bool(NUMBER.fullmatch(cell) or SIZE.fullmatch(cell))


def size_in(cell: str) -> int | None:
    match = SIZE.fullmatch(cell)
    return int(match[1]) if match else SPELT_SIZES.get(cell.casefold())


def is_heading(cell: str) -> bool:
    return bool(CREW.fullmatch(plain(cell))) or plain(cell) in ("name", "players", "spieler")


def _choices(columns: Sequence[Column]) -> list[str]:
    """Columns with one heading go by their numbers."""
    headings = [plain(column.heading) for column in columns]
    return [c.title if headings.count(plain(c.heading)) == 1 else str(c.number) for c in columns]


def _picked(columns: list[Column], pick: str, option: str) -> Column:
    found = [c for c in columns if plain(c.heading) and plain(c.heading) == plain(pick)]
    found = found or [c for c in columns if pick.strip() in (str(c.number), c.title)]
    if len(found) != 1:
        problem = say("crew_list.several_headed" if found else "crew_list.none_headed", shown(pick))
        raise Unclear(problem, option, _choices(found or columns))
    return found[0]


def _name_column(columns: list[Column]) -> Column:
    """A column headed Name may well be a person's, so it counts only if there is no other text."""
    headed = [column for column in columns if CREW.fullmatch(plain(column.heading))]
    texts = [column for column in columns if not column.is_numbers]
    if len(headed) == 1 and (headed[0] in texts or not texts):
        return headed[0]
    if len(texts) == 1 and not headed:
        return texts[0]
    candidates = [column for column in columns if column in texts or column in headed] or columns
    problem = say("crew_list.unclear_names")
    raise Unclear(problem, "name-column", _choices(candidates))


def _size_column(columns: list[Column]) -> Column | None:
    headed = [column for column in columns if SIZES.search(plain(column.heading))]
    possible = [column for column in columns if column.may_be_sizes or column in headed]
    sure = [column for column in headed if SURE_SIZES.fullmatch(plain(column.heading))]
    is_clear = len(headed) == 1 and (sure or possible == headed)
    if is_clear and (headed[0].is_numbers or headed[0].may_be_sizes):
        return headed[0]
    if possible:
        problem = say("crew_list.unclear_sizes")
        raise Unclear(problem, "size-column", [*_choices(possible), NONE])
    return None


def _require_all_members(members: list[Column], unused: list[Column]) -> None:
    """For when the players' names are counted."""
    if others := [column for column in unused if column.may_be_people]:
        problem = say("crew_list.unclear_members", shown(others[0].title))
        raise Unclear(problem, "members-column", [*_choices(members + others), NONE])


def find_roles(headings: list[str], body: list[Row], picks: Picks) -> Roles:
    columns = [
        Column(index + 1, heading, ["".join(row.cells[index : index + 1]) for row in body])
        for index, heading in enumerate(headings)
    ]
    name = _picked(columns, picks.name, "name-column") if picks.name else None
    is_sized = picks.size and picks.size.casefold() != NONE
    size = _picked(columns, picks.size or "", "size-column") if is_sized else None
    members = [_picked(columns, p, "members-column") for p in picks.members if p.casefold() != NONE]
    present = [c for c in columns if any(c.cells) or CREW.fullmatch(plain(c.heading))]
    free = [column for column in present if column not in (name, size, *members)]
    if not picks.members:
        members = [column for column in free if column.lists_people]
        free = [column for column in free if column not in members]
    name = name or _name_column(free or columns)
    free = [column for column in free if column is not name]
    if not picks.size:
        size = _size_column(free)
    unused = [column for column in free if column is not size]
    if members and not (size or picks.members):
        _require_all_members(members, unused)
    return Roles(name, size, members, unused)
