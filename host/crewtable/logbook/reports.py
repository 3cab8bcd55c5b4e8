"""What a logbook adds up to: campaigns with their scores, statistics, and dates."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from operator import add
from typing import NamedTuple

from crewtable import games
from crewtable.games.interface import Terms
from crewtable.logbook.database import Logbook, Logged
from crewtable_core.journal import EVENT_LABEL

# A tournament's attempts belong to no campaign.
AT_HOME = f"CAST(label AS TEXT) NOT LIKE '{EVENT_LABEL}%'"
AT_EVENT = f"length(label) AND NOT {AT_HOME}"  # put so that SQLite uses its index of labels
LONG_CAMPAIGN = 1000  # attempts


class ScoreRow(NamedTuple):
    """A game's Score, by the names of the logbook's columns, which are also its keys in JSON."""

    mission: int
    attempts: int
    distress: bool
    score: int
    state: str


class Campaign(NamedTuple):
    table_id: str
    game: int
    number: int  # as the table counts
    latest: int  # the logbook's number for its latest attempt
    scores: list[ScoreRow]

    @property
    def total(self) -> int:
        return sum(score.score for score in self.scores)

    @property
    def terms(self) -> Terms:
        return games.adapter(self.game).TERMS


class MissionFigures(NamedTuple):
    game: int
    mission: int
    results: Counter[str]
    tricks: int
    seconds: int
    distress: int
    verified: int


class Overview(NamedTuple):
    """All campaigns, as far as the attempt `last`."""

    last: Logged | None
    figures: list[MissionFigures]
    campaigns: list[tuple[int, str, int]]  # latest attempt, table and number; the latest first


class _Row(NamedTuple):
    serial: int
    number: int
    game: int
    campaign: int
    mission: int
    result: str
    distress: bool


def _local(seconds: int) -> str:
    return datetime.fromtimestamp(seconds).strftime("%Y-%m-%d %H:%M")


def when(attempt: Logged) -> str:
    """Says no more than is known, since the table has no clock of its own."""
    if attempt.started:
        return _local(attempt.started)
    if attempt.after and attempt.before:
        earliest, latest = _local(attempt.after), _local(attempt.before)
        return latest if earliest == latest else f"{earliest} to {latest}"
    return f"before {_local(attempt.before)}" if attempt.before else "unknown"


def _rows(logbook: Logbook, clauses: str, values: Sequence[object]) -> list[_Row]:
    sql = f"SELECT {', '.join(_Row._fields)} FROM attempts WHERE {AT_HOME} AND {clauses}"
    return list(map(_Row._make, logbook.query(sql, values)))


def _campaign_rows(logbook: Logbook, table_id: str, campaign: int) -> list[_Row]:
    """Of a long one, SQLite leaves out the missions that were won early, but for the last row."""
    where, values = "table_id = ?1 AND campaign = ?2", (table_id, campaign)
    early = _rows(logbook, f"{where} ORDER BY serial, number LIMIT {LONG_CAMPAIGN}", values)
    if len(early) < LONG_CAMPAIGN:
        return early
    won = ", ".join({str(row.game << 8 | row.mission) for row in early if row.result == "won"})
    last = f"SELECT max(number) FROM attempts WHERE {where}"
    later = f"(game << 8 | mission NOT IN ({won}) OR number = ({last}))"
    clauses = f"{where} AND {later} AND (serial, number) > (?3, ?4)"
    return early + _rows(logbook, clauses, (*values, early[-1].serial, early[-1].number))


def _was_erased(logbook: Logbook, table_id: str) -> bool:
    """An erase starts a table's serial numbers anew. Imported records may have none."""
    count = "SELECT count(*) FROM"
    serials = "serial FROM attempts WHERE table_id = ?1 AND serial > 0"
    sql = f"SELECT 1 WHERE ({count} (SELECT {serials})) > ({count} (SELECT DISTINCT {serials}))"
    return bool(logbook.query(sql, (table_id,)))


def _journals(logbook: Logbook, table_id: str, only: int | None) -> Iterator[list[_Row]]:
    """A table's attempts in the order played, in a list for each time that it started anew."""
    if _was_erased(logbook, table_id):
        rows, start = _rows(logbook, "table_id = ? ORDER BY number", (table_id,)), 0
        for index in range(1, len(rows)):
            if 0 < rows[index].serial <= rows[index - 1].serial:
                yield rows[start:index]
                start = index
        yield rows[start:]
    # Merging may have brought them out of order.
    elif only is None:
        yield sorted(_rows(logbook, "table_id = ?", (table_id,)))
    else:
        yield sorted(_campaign_rows(logbook, table_id, only))


def table_campaigns(logbook: Logbook, table_id: str, only: int | None = None) -> Iterator[Campaign]:
    for rows in _journals(logbook, table_id, only):
        grouped: dict[tuple[int, int], list[_Row]] = {}
        for row in rows:
            if only in (None, row.campaign):
                grouped.setdefault((row.game, row.campaign), []).append(row)
        for (game, number), played in grouped.items():
            outcomes = [(row.mission, row.result, row.distress) for row in played]
            if scores := list(map(ScoreRow._make, games.adapter(game).scores(outcomes))):
                yield Campaign(table_id, game, number, max(row.number for row in played), scores)


def campaigns(logbook: Logbook) -> list[Campaign]:
    """The one with the latest attempt comes last."""
    tables = logbook.query("SELECT DISTINCT table_id FROM attempts")
    found = [campaign for (table,) in tables for campaign in table_campaigns(logbook, table)]
    return sorted(found, key=lambda campaign: campaign.latest)


def numbered_campaign(logbook: Logbook, table_id: str, number: int) -> Campaign | None:
    """The latest with that number, since an erased table counts anew."""
    found = table_campaigns(logbook, table_id, number)
    return max(found, key=lambda campaign: campaign.latest, default=None)


def latest_campaign(logbook: Logbook) -> Campaign | None:
    for last in logbook.latest(1, f"mission AND result != 'open' AND {AT_HOME}"):
        return numbered_campaign(logbook, last.table_id, last.campaign)
    return None


def _summed(parts: Iterable[MissionFigures]) -> list[MissionFigures]:
    sums: dict[tuple[int, int], MissionFigures] = {}
    for part in parts:
        key = part.game, part.mission
        if key in sums:
            part = MissionFigures(*key, *map(add, sums[key][2:], part[2:]))
        sums[key] = part
    return [sums[key] for key in sorted(sums)]


def statistics(logbook: Logbook, where: str = "1") -> list[MissionFigures]:
    """Sums, by game and mission."""
    rows = logbook.query(
        "SELECT game, mission, result, count(*), sum(tricks), sum(seconds), sum(distress),"
        f" sum(verified) FROM attempts WHERE {where} GROUP BY game, mission, result"
    )
    return _summed(
        MissionFigures(game, mission, Counter({result: count}), *sums)
        for game, mission, result, count, *sums in rows
    )


def overview(logbook: Logbook, earlier: Overview | None = None) -> Overview:
    """A logbook only grows, so an earlier overview of it leaves only the new attempts to read."""
    last = logbook.last()
    if not last:
        return Overview(None, [], [])
    if earlier and earlier.last and logbook.grew_from(earlier.last):
        new = f"number > {earlier.last.number} AND number <= {last.number} AND {AT_HOME}"
    else:
        # Put so that SQLite reads only its indexes, which is several times faster
        events = f"SELECT number FROM attempts WHERE {AT_EVENT}"
        new = f"+number <= {last.number} AND number NOT IN ({events})"
        earlier = Overview(None, [], [])
    sql = f"SELECT max(number), table_id, campaign FROM attempts WHERE {new} GROUP BY 2, 3"
    latest = {row[1:]: row for row in earlier.campaigns + logbook.query(sql)}
    figures = _summed(earlier.figures + statistics(logbook, new))
    return Overview(last, figures, sorted(latest.values(), reverse=True))
