"""A paper logbook's scores, from a spreadsheet or a form."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from crewtable.errors import CrewtableError
from crewtable.games import Score, shown
from crewtable.language import say
from crewtable.sheet_rows import Row, readings

MOST_ATTEMPTS = 255
HEADINGS = {
    "mission": r"missions?( n[or]| number)?|m|n[or]|level",
    "attempts": r"(number of |anzahl )?(attempts?|tries|versuche)",
    "distress": r".*\b(distress|sos|notsignal|notruf)\b.*",
    "score": r"scores?|points|punkte",
    "state": r"state|status|result|ergebnis",
    "won": r"won|done|completed?|success|gewonnen|geschafft",
    "abandoned": r"abandoned|skipped|aufgegeben|abgebrochen",
}
YES = r"y|yes|x|1|true|j|ja|wahr|sos|✓|✔"
NO = r"|n|no|0|false|nein|falsch|-"
STATES = {
    "won": f"{YES}|{HEADINGS['won']}",
    "open": NO[1:] + "|open|lost|offen|verloren",
    "abandoned": HEADINGS["abandoned"],
}
SUM = re.compile(r"(total|sum|summe|gesamt)\b.*", re.IGNORECASE)


class Entry(NamedTuple):
    mission: int
    attempts: int
    distress: bool
    state: str  # empty unless the sheet says


class Sheet(NamedTuple):
    entries: list[Entry]
    unread: Sequence[str] = ()  # the headings of its other columns


def _column(key: str) -> str:
    return say(f"paper_logbook.column_{key}")


def _is(pattern: str, cell: str) -> bool:
    return bool(re.fullmatch(pattern, cell.strip(" .:?#'").casefold()))


def _number(cell: str, what: str) -> int:
    found = re.fullmatch(r"(?:mission|m|#|')?\s*([0-9]{1,9})(?:[.,]0*)?", cell.strip().casefold())
    if not found or int(found[1]) > MOST_ATTEMPTS:
        raise CrewtableError(say("paper_logbook.bad_number", what, MOST_ATTEMPTS, shown(cell)))
    return int(found[1])


def _is_ticked(cells: Mapping[str, str], key: str) -> bool:
    if not _is(f"{YES}|{NO}", said := cells.get(key, "")):
        raise CrewtableError(say("paper_logbook.bad_tick", _column(key), shown(said)))
    return _is(YES, said)


def _state(cells: Mapping[str, str]) -> str:
    if _is_ticked(cells, "abandoned"):
        return "abandoned"
    if "won" in cells:
        return "won" if _is_ticked(cells, "won") else "open"
    state = cells.get("state", "")
    found = "".join(name for name, words in STATES.items() if _is(words, state))
    if state and not found:
        raise CrewtableError(say("paper_logbook.bad_state", shown(state)))
    return found


def read_entry(cells: Mapping[str, str]) -> Entry | None:
    """By the keys of HEADINGS. None for a row that is left empty."""
    mission = _number(cells["mission"], say("paper_logbook.the_mission"))
    distress, state = _is_ticked(cells, "distress"), _state(cells)
    counts = [
        _number(cells[key], _column(key)) - (distress and key == "score")
        for key in ("attempts", "score")
        if cells.get(key, "").strip("-")
    ]
    if len(set(counts)) > 1:
        raise CrewtableError(say("paper_logbook.bad_score"))
    if max(counts, default=0) < 1 and state != "abandoned":
        if distress or state == "won":
            raise CrewtableError(say("paper_logbook.no_attempts", mission))
        return Entry(mission, 0, False, "") if counts else None
    return Entry(mission, counts[0] if counts else 0, distress, state)


def _columns(row: Row) -> dict[str, list[int]]:
    found = {
        key: [index for index, cell in enumerate(row.cells) if _is(words, cell)]
        for key, words in HEADINGS.items()
    }
    return {key: indexes for key, indexes in found.items() if indexes}


def _table(rows: list[Row]) -> Sheet | None:
    """Two bare columns of numbers need no header."""
    for index, row in enumerate(rows):
        columns = _columns(row)
        if "mission" in columns and columns.keys() & {"attempts", "score"}:
            known = {at for indexes in columns.values() for at in indexes}
            unread = [cell for at, cell in enumerate(row.cells) if cell and at not in known]
            return Sheet(list(_entries(columns, rows[index + 1 :])), unread)
    if rows and all(len(row.cells) == 2 and row.cells[0].isdecimal() for row in rows):
        return Sheet(list(_entries({"mission": [0], "attempts": [1]}, rows)))
    return None


def _entries(columns: dict[str, list[int]], rows: list[Row]) -> Iterator[Entry]:
    for key, indexes in columns.items():
        if len(indexes) > 1:
            raise CrewtableError(say("paper_logbook.several_columns", len(indexes), _column(key)))
    for row in rows:
        cells = {key: "".join(row.cells[at : at + 1]) for key, (at,) in columns.items()}
        try:
            if row.has_open_quote:
                raise CrewtableError(say("paper_logbook.open_quote"))
            is_aside = SUM.fullmatch(row.filled[0]) or not any(cells.values())
            if not (is_aside or _columns(row) == columns) and (entry := read_entry(cells)):
                yield entry
        except CrewtableError as error:
            raise CrewtableError(say("paper_logbook.in_line", row.line, error)) from None


def read_sheet(data: bytes, name: str, sheet: str | None = None) -> Sheet:
    try:
        for rows in readings(data, sheet):
            if table := _table(rows):
                return table
        raise CrewtableError(say("paper_logbook.no_header"))
    except CrewtableError as error:
        raise CrewtableError(say("paper_logbook.unreadable", name, error)) from None


def corrected(
    earlier: Sequence[Score], entries: Sequence[Entry], mission: int | None
) -> list[Entry]:
    """The entries, and the earlier scores that they leave alone. No attempts clears a mission."""
    listed = {entry.mission for entry in entries}
    kept = [
        Entry(number, attempts, aided, "open" if number == mission else state)
        for number, attempts, aided, _, state in earlier
        if number not in listed
    ]
    return kept + [entry for entry in entries if entry.attempts or entry.state]


def settle(
    entries: Sequence[Entry], mission: int | None, on_table: Collection[int]
) -> tuple[list[Score], int]:
    """The scores, and the mission to play next. One with attempts was won, unless it is next."""
    listed = [entry.mission for entry in entries]
    for number in [*listed, *([] if mission is None else [mission])]:
        if number not in on_table:
            raise CrewtableError(say("paper_logbook.no_mission", number))
        if listed.count(number) > 1:
            raise CrewtableError(say("paper_logbook.twice", number))
    if not entries and mission is None:
        raise CrewtableError(say("paper_logbook.nothing_given"))
    scores = [
        Score(number, attempts, distress, 0, state or ("open" if number == mission else "won"))
        for number, attempts, distress, state in entries
    ]
    closed = [score.level for score in scores if score.state != "open"]
    if mission in closed:
        raise CrewtableError(say("paper_logbook.finished", mission))
    last = max(listed, default=0)
    ahead = [number for number in on_table if number >= last and number not in closed]
    return scores, mission or min(ahead, default=last)
