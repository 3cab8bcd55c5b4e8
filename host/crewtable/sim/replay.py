"""Plays records on a virtual table, and gives verdicts from what it logged and a host synced."""

from collections.abc import Iterable, Iterator

from crewtable import games
from crewtable.games import Malformed, Record, Staging, Verdict, judging
from crewtable.games.record_files import Line
from crewtable.link.sync import sync
from crewtable.logbook.database import Logbook
from crewtable.sim.table import VirtualTable


def play_record(table: VirtualTable, logbook: Logbook, record: Record) -> Verdict:
    number = games.number_of(record)
    game = games.adapter(number)
    game.to_body(record)  # a malformed record is refused before anything is touched
    table.change_game(games.NAMES[number])
    staging = games.players(number).play(table, record)
    with table.link() as link:
        parts = [game.to_record(part.body) for part in sync(link, logbook).added[-staging.parts :]]
    logged = parts[0] | {"actions": [action for part in parts for action in part["actions"]]}
    if staging.stopped_early:
        logged["actions"].pop()
    return in_record_order(game.judge(logged), staging)


def in_record_order(verdict: Verdict, staging: Staging) -> Verdict:
    """Counts actions as the record does. The table's log lacks those that nobody could make."""
    if staging.unplayable:
        indexes = dict(enumerate(staging.played))
        refused = [[indexes.get(index, index), reason] for index, reason in verdict["refused"]]
        verdict["refused"] = sorted(refused + [list(item) for item in staging.unplayable.items()])
        if "fault" in verdict:
            verdict["fault"] = indexes.get(verdict["fault"])
        if unplayable := [index for index in staging.unplayable if index not in staging.early]:
            verdict["unplayable"] = unplayable
    return verdict


def play_lines(
    table: VirtualTable, logbook: Logbook, lines: Iterable[Line]
) -> Iterator[judging.Judged]:
    for line in lines:
        record: Record = {}
        try:
            record = line.record()
            verdict = play_record(table, logbook, record)
        except Malformed as error:
            yield judging.invalid(line, record, error)
        else:
            yield judging.Judged(line, record, {"id": record.get("id"), **verdict})
