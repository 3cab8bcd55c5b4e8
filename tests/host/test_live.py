"""Pushing missions to, and watching, a table on which people are playing."""

import pytest

from crewtable.errors import CrewtableError
from crewtable.games.crew import players, records, table_missions
from crewtable.games.crew.game import story
from crewtable.games.crew.mission_check import checked_mission
from crewtable.games.crew.missions import campaign_missions
from crewtable.games.replays import without_checks
from crewtable.link.client import Busy
from crewtable.link.sync import Synced, sync
from crewtable.link.watch import follow
from crewtable.sim.esp32 import LineNoise
from samples import records as samples


def missions(*numbers):
    return {n: checked_mission({"number": n, "tasks": 9, "title": "Long " * 4}) for n in numbers}


def encoded(found):
    return [mission.encoded for mission in found.values()]


@pytest.fixture
def game(box):
    """A crew at the start of a scanned attempt at mission 1, and the actions that win it."""
    setup, steps = records.read_record(samples("wins")[0])
    refused = {index for index, _ in samples("wins")[0]["expect"]["refused"]}
    return players.seat_crew(box, setup), [s for i, s in enumerate(steps) if i not in refused]


def test_missions_arrive_whole_over_a_noisy_line_and_a_reboot(box):
    pushed = missions(*range(51, 81))
    with box.link() as link:
        assert table_missions.read_custom(link) == {}
        box.esp32.uart.to_device_fault = LineNoise(0.0005, 0.0005, 0.0005, seed=1)
        box.board.clock.at(box.board.clock.now_us + 150_000, box.esp32.reset)
        table_missions.write_custom(link, pushed)
        assert box.esp32.boots == 2
        assert encoded(table_missions.read_custom(link)) == encoded(pushed)
        assert encoded(table_missions.read_campaign(link)) == encoded(campaign_missions())
        with pytest.raises(CrewtableError, match="has room for"):
            table_missions.write_custom(link, missions(*range(1, 256)))


def test_neither_a_sync_nor_a_push_disturbs_a_trick(box, game, logbook):
    crew, steps = game
    while not crew.attempt.referee.trick:
        crew.act(steps.pop(0))
    box.wait(4000)  # for any notice to go
    screen, writes = box.screen.rows, box.flash.writes
    with box.link() as link:
        assert sync(link, logbook).status.game == "playing"
        with pytest.raises(Busy):
            link.put_file("/missions.custom", b"\1x", busy_s=1)
        assert table_missions.read_custom(link) == {}
    assert (box.screen.rows, box.flash.writes) == (screen, writes)


def test_a_push_never_changes_the_attempt_under_way(box, game, logbook):
    crew, steps = game
    while not crew.attempt.referee.tricks:
        crew.act(steps.pop(0))
    with box.link() as link:
        table_missions.write_custom(link, missions(1))
    box.restart()
    for step in steps:
        crew.act(step)
    with box.link() as link:
        on_screen = sync(link, logbook)
        assert (on_screen.status.game, on_screen.added) == ("result", [])
        crew.move_on()
        assert [attempt.result for attempt in sync(link, logbook).added] == ["won"]


def test_watching_tells_each_public_step_once_and_syncs_the_result(box, game, logbook):
    crew, steps = game
    first, *rest = steps
    with box.link() as link:
        sync(link, logbook)
        events = follow(link, logbook)
        crew.act(first)
        live = [next(events)]
        crew.act((0, records.VERBS["undo"][0], 0, 0))
        assert next(events).taken_back == [live[0].steps.pop()]
        for step in (first, *rest):
            crew.act(step)
            live.append(next(events))
        crew.move_on()
        synced = next(events)
    assert isinstance(synced, Synced)
    told = without_checks(story(synced.added[0].body))
    public = [step for step in told if "dealt" not in step.text]
    undone = next(i for i, step in enumerate(public) if step.text.startswith("Taken back"))
    del public[undone - 1 : undone + 1]
    assert [step for event in live for step in event.steps] == public
    assert not any("hands" in event.to_json()["live"] for event in live)
