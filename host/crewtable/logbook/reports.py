"""What a logbook adds up to: campaigns with their scores, statistics, and dates."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from typing import Any, NamedTuple

from crewtable import games
from crewtable.games import Score, Summary
from crewtable.logbook.database import Logbook, Logged
from crewtable_core.journal import EVENT_LABEL

# A tournament's attempts belong to no campaign.
AT_HOME = f"CAST(label AS TEXT) NOT LIKE '{EVENT_LABEL}%'"


class Campaign(NamedTuple):
    table_id: str
    game: int
    number: int  # as the table counts
    latest: int  # the logbook's number for its latest attempt
    scores: list[Score]

    @property
    def total(self) -> int:
        return sum(score.score for score in self.scores)


class MissionFigures(NamedTuple):
    game: int
    mission: int
    results: Counter[str]
    tricks: int
    seconds: int
    distress: int
    verified: int


class _Row(NamedTuple):
    number: int
    game: int
    campaign: int
    serial: int
    summary: Summary


def _local(seconds: int) -> str:
    return datetime.fromtimestamp(seconds).strftime("%Y-%m-%d %H:%M")


def when(attempt: Logged) -> str:
    """Says no more than is known, since the table has no clock of its own."""
    if attempt.started:
        return _local(attempt.started)
    if attempt.after and attempt.before:
        return f"{_local(attempt.after)} to {_local(attempt.before)}"
    return f"before {_local(attempt.before)}" if attempt.before else "unknown"


def _journals(rows: list[_Row]) -> Iterator[list[_Row]]:
    """One table's attempts in the order played. An erase starts its serial numbers anew."""
    if len({row.serial for row in rows}) == len(rows):
        yield sorted(rows, key=lambda row: row.serial)  # merging may have brought them out of order
        return
    start = 0
    for index in range(1, len(rows)):
        if 0 < rows[index].serial <= rows[index - 1].serial:
            yield rows[start:index]
            start = index
    yield rows[start:]


def table_campaigns(logbook: Logbook, table_id: str, only: int | None = None) -> Iterator[Campaign]:
    columns = ", ".join((*_Row._fields[:-1], *Summary._fields))
    sql = f"SELECT {columns} FROM attempts WHERE table_id = ? AND campaign = ifnull(?, campaign)"
    found = sorted(logbook.query(f"{sql} AND {AT_HOME}", (table_id, only)))
    for rows in _journals([_Row._make((*row[:4], Summary._make(row[4:]))) for row in found]):
        grouped: dict[tuple[int, int], list[_Row]] = {}
        for row in rows:
            grouped.setdefault((row.game, row.campaign), []).append(row)
        for (game, number), played in grouped.items():
            scores = games.adapter(game).scores(row.summary for row in played)
            if scores:
                yield Campaign(table_id, game, number, max(row.number for row in played), scores)


def campaigns(logbook: Logbook) -> list[Campaign]:
    """The one with the latest attempt comes last."""
    tables = logbook.query("SELECT DISTINCT table_id FROM attempts")
    found = [campaign for (table,) in tables for campaign in table_campaigns(logbook, table)]
    return sorted(found, key=lambda campaign: campaign.latest)


def latest_campaign(logbook: Logbook) -> Campaign | None:
    for last in logbook.latest(1, f"result != 'open' AND {AT_HOME}"):
        sql = "SELECT count(*) > count(DISTINCT serial) FROM attempts WHERE table_id = ?"
        ((was_erased,),) = logbook.query(sql, (last.table_id,))
        found = table_campaigns(logbook, last.table_id, None if was_erased else last.campaign)
        if latest := max(found, key=lambda campaign: campaign.latest, default=None):
            return latest
        return next(reversed(campaigns(logbook)), None)  # that game keeps no scores
    return None


def statistics(logbook: Logbook) -> list[MissionFigures]:
    """Sums, by game and mission."""
    grouped: dict[tuple[int, int], list[Any]] = {}
    for game, mission, *row in logbook.query(
        "SELECT game, mission, result, count(*), sum(tricks), sum(seconds), sum(distress),"
        " sum(verified) FROM attempts GROUP BY game, mission, result ORDER BY game, mission"
    ):
        grouped.setdefault((game, mission), []).append(row)
    figures = []
    for key, rows in grouped.items():
        results, counts, *sums = zip(*rows, strict=True)
        counted = Counter(dict(zip(results, counts, strict=True)))
        figures.append(MissionFigures._make((*key, counted, *map(sum, sums))))
    return figures
