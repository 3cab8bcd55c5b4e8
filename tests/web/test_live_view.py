"""The live view of a table on a serial port."""

import pytest

from crewtable.games.crew import players, records
from crewtable.link.sync import sync
from crewtable.sim.esp32 import PortServer
from crewtable.web import live
from event_crews import play_deal
from events import at_desk, make_event
from samples import records as samples


@pytest.fixture
def plugged(make_table):
    table = make_table("box")
    with PortServer(table.esp32).start() as server:
        yield table, server


def test_a_real_table_is_shown_without_hands_and_synced(serve, plugged, logbook):
    table, server = plugged
    record = samples("wins")[0]
    setup, steps = records.read_record(record)
    page = serve(port=server.port).listen("/live/events")
    page.shows("board", "Waiting for the next game")

    with server.lock:
        crew = players.seat_crew(table, setup)
        while not crew.attempt.referee.trick:
            crew.act(steps.pop(0))
    page.shows("story", "plays")
    assert page.parts["board"].count('class="card ') == 1
    assert page.parts["board"].count('class="chip ') <= 1 + setup.seats  # the task, and radios

    with server.lock:
        for step in steps:
            crew.act(step)
    page.shows("board", "Mission 1 won")
    with server.lock:
        crew.move_on()
    page.shows("story", "Last in the logbook")
    assert [attempt.result for attempt in logbook.attempts()] == ["won"]


def test_a_new_server_shows_the_last_result_in_each_language(serve, make_table, logbook):
    table = make_table("box")
    setup, steps = records.read_record(samples("wins")[0])
    crew = players.seat_crew(table, setup)
    for step in steps:
        crew.act(step)
    crew.move_on()
    with table.link() as link:
        sync(link, logbook)
    with PortServer(table.esp32).start() as server:
        site = serve(port=server.port)
        page = site.listen("/live/events")
        assert "Mission 1 won after" in page.shows("story", "Last in the logbook")
        assert "Mission 1 ✓ won" in page.text("board")
        page = site.listen("/live/events?lang=de")
        assert "Mission 1 nach" in page.shows("story", "Zuletzt im Logbuch")
        assert "Warten auf das nächste Spiel Mission 1 ✓ gewonnen" in page.text("board")


def test_a_pulled_cable_is_shown_and_survived(serve, make_table, tmp_path, monkeypatch):
    monkeypatch.setattr(live, "RETRY_S", 0.05)
    table, port, page = make_table("box"), tmp_path / "tty", None
    for _ in range(2):
        with PortServer(table.esp32).start() as server:
            port.symlink_to(server.port)
            page = page or serve(port=str(port)).listen("/live/events")
            page.shows("board", "Waiting for the next game")
            port.unlink()
        page.shows("board", "Check the cable", "no such port")


def test_a_tournament_box_shows_nothing(serve, make_table, logbook):
    box, event = make_table("box"), make_event(logbook)
    at_desk(box, event, "load")
    play_deal(box, event.setup(4, event.order[0]), win=True)
    with PortServer(box.esp32).start() as server:
        page = serve(port=server.port).listen("/live/events")
        page.shows("board", "Waiting for the next game")
    assert logbook.count() == 1
    assert not page.text("story")
