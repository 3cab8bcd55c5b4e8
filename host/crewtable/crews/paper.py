"""A paper logbook's scores, from a spreadsheet or a form."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from crewtable.errors import CrewtableError
from crewtable.games import Score, shown
from crewtable.sheet_rows import Row, readings

MOST_ATTEMPTS = 255
HEADINGS = {
    "mission": r"missions?( n[or]| number)?|m|n[or]|level",
    "attempts": r"(number of |anzahl )?(attempts?|tries|versuche)",
    "distress": r"distress( signal)?|sos|notsignal|notruf",
    "score": r"scores?|points|punkte",
    "state": r"state|status|result|ergebnis|won|gewonnen|geschafft",
}
YES = r"y|yes|x|1|true|j|ja|wahr|sos|✓|✔"
NO = r"|n|no|0|false|nein|falsch|-"
STATES = {
    "won": YES + "|won|done|gewonnen|geschafft",
    "open": NO[1:] + "|open|lost|offen|verloren",
    "abandoned": "abandoned|skipped|aufgegeben|abgebrochen",
}
SUM = re.compile(r"(total|sum|summe|gesamt)\b.*", re.IGNORECASE)


class Entry(NamedTuple):
    mission: int
    attempts: int
    distress: bool
    state: str  # empty unless the sheet says


def _is(pattern: str, cell: str) -> bool:
    return bool(re.fullmatch(pattern, cell.strip(" .:?#'").casefold()))


def _number(cell: str, what: str) -> int:
    found = re.fullmatch(r"(?:mission|m|#|')?\s*([0-9]{1,9})(?:[.,]0*)?", cell.strip().casefold())
    if not found or int(found[1]) > MOST_ATTEMPTS:
        raise CrewtableError(
            f"{what} must be a whole number up to {MOST_ATTEMPTS}, not {shown(cell)}"
        )
    return int(found[1])


def read_entry(cells: Mapping[str, str]) -> Entry | None:
    """By the keys of HEADINGS. None for a mission that has not been played."""
    mission = _number(cells["mission"], "the mission")
    said, state = cells.get("distress", ""), cells.get("state", "")
    if not _is(f"{YES}|{NO}", said):
        raise CrewtableError(f"distress must be yes or no, not {shown(said)}")
    states = [name for name, words in STATES.items() if _is(words, state)]
    if state and not states:
        raise CrewtableError(f"the state must be won, open or abandoned, not {shown(state)}")
    distress, state = _is(YES, said), "".join(states)
    counts = [
        _number(cells[key], key) - (distress and key == "score")
        for key in ("attempts", "score")
        if cells.get(key, "").strip("-") and not _is("0", cells[key])
    ]
    if len(set(counts)) > 1:
        raise CrewtableError("the score is not the attempts, plus one for a distress signal")
    if not (counts and counts[0]) and state != "abandoned":
        if distress or state == "won":
            raise CrewtableError(f"mission {mission} was played, but has no attempts")
        return None
    return Entry(mission, counts[0] if counts else 0, distress, state)


def _columns(row: Row) -> dict[str, list[int]]:
    found = {
        key: [index for index, cell in enumerate(row.cells) if _is(words, cell)]
        for key, words in HEADINGS.items()
    }
    return {key: indexes for key, indexes in found.items() if indexes}


def _table(rows: list[Row]) -> tuple[dict[str, list[int]], list[Row]] | None:
    """Its columns, and the rows below them. Two bare columns of numbers need no header."""
    for index, row in enumerate(rows):
        columns = _columns(row)
        if "mission" in columns and columns.keys() & {"attempts", "score"}:
            return columns, rows[index + 1 :]
    if rows and all(len(row.cells) == 2 and row.cells[0].isdecimal() for row in rows):
        return {"mission": [0], "attempts": [1]}, rows
    return None


def _entries(columns: dict[str, list[int]], rows: list[Row]) -> Iterator[Entry]:
    for key, indexes in columns.items():
        if len(indexes) > 1:
            raise CrewtableError(f"it has {len(indexes)} columns for the {key}. Keep one.")
    for row in rows:
        cells = {key: "".join(row.cells[at : at + 1]) for key, (at,) in columns.items()}
        try:
            if row.has_open_quote:
                raise CrewtableError("a quote is left open")
            is_aside = SUM.fullmatch(row.filled[0]) or not any(cells.values())
            if not (is_aside or _columns(row) == columns) and (entry := read_entry(cells)):
                yield entry
        except CrewtableError as error:
            raise CrewtableError(f"in line {row.line}, {error}.") from None


def read_sheet(data: bytes, name: str, sheet: str | None = None) -> list[Entry]:
    try:
        for rows in readings(data, sheet):
            if table := _table(rows):
                return list(_entries(*table))
        raise CrewtableError("it needs a header with the columns mission and attempts.")
    except CrewtableError as error:
        raise CrewtableError(f"Cannot read {name}: {error}") from None


def settle(
    entries: Sequence[Entry], mission: int | None, on_table: Collection[int]
) -> tuple[list[Score], int]:
    """The scores, and the mission to play next. One with attempts was won, unless it is next."""
    listed = [entry.mission for entry in entries]
    for number in [*listed, *([] if mission is None else [mission])]:
        if number not in on_table:
            raise CrewtableError(f"The table has no mission {number}.")
        if listed.count(number) > 1:
            raise CrewtableError(f"Mission {number} is listed twice.")
    if not entries and mission is None:
        raise CrewtableError("Give the mission to start at, or the scores so far.")
    scores = [
        Score(number, attempts, distress, 0, state or ("open" if number == mission else "won"))
        for number, attempts, distress, state in entries
    ]
    closed = [score.level for score in scores if score.state != "open"]
    if mission in closed:
        raise CrewtableError(f"Mission {mission} cannot be next: the scores have it as finished.")
    last = max(listed, default=0)
    ahead = [number for number in on_table if number >= last and number not in closed]
    return scores, mission or min(ahead, default=last)
