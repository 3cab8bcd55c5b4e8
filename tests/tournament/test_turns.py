"""Fewer boxes than crews, and loads and releases that go wrong."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

import pytest

from boards import MOST_LIVE_BYTES, files_of, put_files
from cables import plug_in
from commands import crewtable, error_of, json_of, tournament
from crewtable.errors import CrewtableError
from crewtable.flashing import archive
from crewtable.link.client import Link, LinkError
from crewtable.logbook.database import Logbook
from crewtable.tournament import Deal, merging, open_event, visits
from crewtable.tournament.box import Box
from crewtable.tournament.desk import Desk
from crewtable_core import deck
from event_crews import EventCrew, play_deal, take_turn
from events import at_desk, board, card, make_event, open_flags
from power_cuts import Recording, restarted
from soak import seeds

FIRST = Deal(1, 1)


class Killed(BaseException):
    """Stands for the end of the process, which gets no chance to tidy up."""


def event_files(table):
    return [path for path in files_of(table) if path.startswith("/event/")]


def test_crews_take_turns_each_with_its_own_deals_scores_and_clock(box, logbook):
    event = make_event(logbook, ["Ada", ("Trio", 3), "Bo"], missions=[1], minutes=30)
    assert [turn.what for turn in at_desk(box, event, "load", most=3).turns] == ["loaded"] * 3
    play_deal(box, event.setup(4, FIRST), win=False)
    take_turn(box, "Trio")
    box.restart()
    play_deal(box, event.setup(3, FIRST), win=True)
    assert box.screen.shows("Trio This crew is done")
    box.keys.right()
    assert [row.strip() for row in box.screen.rows[1:4]] == ["Ada", "Bo", ""]
    box.keys.choose("Bo")
    play_deal(box, event.setup(4, FIRST), win=True)
    take_turn(box, "Ada")
    assert box.screen.shows("Mission 1, try 2/2")
    play_deal(box, event.setup(4, Deal(1, 2)), win=True)
    assert box.screen.shows("Bring this box to the desk")
    assert len(at_desk(box, event).synced.added) == 4
    assert [c.total for c in board(event).cards.values()] == [2, 1, 1]
    assert board(event).is_final and not board(event).flags


def test_no_double_press_starts_an_attempt_in_another_crews_name(box, logbook):
    event = make_event(logbook)
    at_desk(box, event, "load", most=2)
    EventCrew(box, event.setup(4, FIRST)).sit_down()
    box.keys.right()
    assert box.screen.shows("Is your crew Ada?")
    box.keys.right()
    box.keys.right()
    assert box.screen.shows("Bo Mission 1, try 1/2")
    box.keys.menu("Abandon mission")
    box.keys.right()
    assert box.screen.shows("Is your crew Bo?")
    box.keys.left()
    assert [turn.next for turn in at_desk(box, event).turns] == [FIRST, FIRST]


def test_a_power_cut_while_the_crew_changes_loses_no_crews_progress(box, logbook):
    event = make_event(logbook)
    at_desk(box, event, "load", most=2)
    play_deal(box, event.setup(4, FIRST), win=False)
    recording = Recording(box.flash)
    take_turn(box, "Bo")
    for flash, _ in recording.cuts(random.Random(1), len(seeds(6, 100))):
        with restarted(box, flash) as twin, twin.link() as link:
            held = {held.plan.crew_name: held.next for held in Box(link).crews}
        assert held == {"Ada": Deal(1, 2), "Bo": FIRST}


def test_the_command_spreads_crews_evenly_and_moves_one(boxes, desk_logbook, monkeypatch):
    make_event(desk_logbook, [("A", 4), ("B", 3), ("C", 3), ("D", 4), ("E", 4)], [1])
    plug_in(monkeypatch, one=boxes[0], two=boxes[1])

    def held(*words):
        served = sorted(json_of("tournament", *words), key=lambda each: each["port"])
        staying = ([c["crew"] for c in each["crews"] if c["what"] != "released"] for each in served)
        return ["".join(sorted(names)) for names in staying]

    assert held("load", "--per-box", "2") == ["AD", "BC"]
    assert held("load", "--take-turns") == ["ADE", "BC"]
    assert held("release", "A") == ["DE", "BC"]
    assert held("load", "A", "--take-turns", "--port", "two") == ["ABC"]
    assert "\n  A: next is deal 1/1.\n" in tournament("sync")
    tournament("rule", "B", "--withdraw", "--reason", "Left")
    assert held("sync") == ["DE", "AC"]
    moved = tournament("replace", "D", "--next", "1/2", "--port", "two", "--take-turns")
    assert "Still on the old box: E." in moved and held("sync") == ["E", "ACD"]
    assert held("release") == ["", ""] and not event_files(boxes[0])


def test_a_box_whose_crew_is_done_goes_to_the_next(box, logbook):
    event = make_event(logbook, missions=[1])
    at_desk(box, event, "load")
    play_deal(box, event.setup(4, FIRST), win=True)
    assert visits.describe(at_desk(box, event, "load"))[1:] == [
        "  Ada: off the box.",
        "  Bo: loaded; next is deal 1/1.",
    ]
    assert (card(event).total, card(event, "Bo").state) == (1, "playing")


def test_two_load_commands_at_once_give_no_crew_both_boxes(boxes, logbook):
    event, together, send = make_event(logbook), threading.Barrier(2, timeout=60), Box.send

    def when_both_have_chosen(*arguments):
        together.wait()
        send(*arguments)

    def load(table):
        with table.link() as link, Logbook(logbook.path) as own:
            return Desk(event.rules).load(link, own).crew.name

    with patch.object(Box, "send", when_both_have_chosen), ThreadPoolExecutor() as pool:
        assert sorted(pool.map(load, boxes)) == ["Ada", "Bo"]


@pytest.mark.parametrize("played_on", [0, 1])
def test_a_crew_loaded_on_two_laptops_keeps_the_box_that_it_plays_on(
    boxes, logbook, second, played_on
):
    event = make_event(logbook)
    merging.share(event, second.path)
    at_desk(boxes[0], event, "load")
    at_desk(boxes[1], open_event(second), "load")
    merging.merge(logbook, second.path)
    assert open_flags(event) == [("1/1", "box")]
    play_deal(boxes[played_on], event.setup(4, FIRST), win=False)
    assert at_desk(boxes[played_on], event).next == Deal(1, 2)
    assert at_desk(boxes[1 - played_on], event, "load").crew.name == "Bo"
    assert (card(event).state, card(event).flags) == ("playing", [])


@pytest.mark.parametrize("got_there", [False, True])
def test_a_killed_load_keeps_its_crew_for_that_box_until_the_box_is_seen(boxes, logbook, got_there):
    event, start = make_event(logbook, ["Ada"]), Box.start

    def killed(*arguments):
        if got_there:
            start(*arguments)
        raise Killed

    with patch.object(Box, "start", killed), pytest.raises(Killed):
        at_desk(boxes[0], event, "load")
    assert at_desk(boxes[1], event, "load").what == "free"
    assert "Ada may be on box" in visits.who_waits(board(event))[1]
    assert at_desk(boxes[0], event, "load").crew.name == "Ada"
    assert (card(event).state, card(event).flags) == ("playing", [])


def test_a_load_that_loses_its_cable_frees_its_crew_at_once(boxes, logbook):
    event = make_event(logbook, ["Ada"])
    with patch.object(Link, "put_file", side_effect=LinkError), pytest.raises(LinkError):
        at_desk(boxes[0], event, "load")
    assert at_desk(boxes[1], event, "load").what == "loaded"


def test_a_box_that_restarts_in_a_load_does_not_start_without_its_deals(box, logbook):
    event, start = make_event(logbook, ["Ada"]), Box.start

    def after_a_restart(*arguments):
        box.restart()
        start(*arguments)

    with patch.object(Box, "start", after_a_restart), pytest.raises(CrewtableError, match="again"):
        at_desk(box, event, "load")
    assert (event_files(box), card(event).flags) == ([], [])


@pytest.mark.parametrize("remedy", ["release", "release --any", "sync", "restart"])
def test_deals_from_a_killed_load_stay_out_of_a_backup_and_come_off(
    box, desk_logbook, monkeypatch, tmp_path, remedy
):
    event = make_event(desk_logbook)
    with patch.object(Box, "start", side_effect=Killed), pytest.raises(Killed):
        at_desk(box, event, "load")
    assert event_files(box)
    plug_in(monkeypatch, box=box)
    if remedy == "restart":
        crewtable("backup", tmp_path / "box.zip")
        assert not [path for path in archive.load(tmp_path / "box.zip").files if "event" in path]
        box.restart()
    else:
        assert "holds no event" not in tournament(*remedy.split()) or remedy == "sync"
    assert not event_files(box)


def test_a_power_cut_in_a_release_leaves_the_whole_event_or_no_card_of_it(box, logbook):
    event = make_event(logbook)
    at_desk(box, event, "load", most=2)
    play_deal(box, event.setup(4, FIRST), win=False)
    whole, recording = event_files(box), Recording(box.flash)
    at_desk(box, event, "release")
    left = []
    for flash, _ in recording.cuts(random.Random(1), len(seeds(10, 100))):
        with restarted(box, flash) as twin, twin.link() as link:
            left.append(len(Box(link).crews))
            assert event_files(twin) == whole if left[-1] else not event_files(twin)
    assert set(left) == {0, 2}


def test_load_refuses_a_box_without_all_its_cards(make_table, desk_logbook, monkeypatch):
    event = make_event(desk_logbook)
    bare, short = make_table("box", enrolled=False), make_table("box", seed=2)
    cut = files_of(short)[f"{deck.FOLDER}/crew"]
    without_one = cut[: deck.HEAD_BYTES] + cut[deck.HEAD_BYTES + deck.ENTRY_BYTES :]
    put_files(short, {f"{deck.FOLDER}/crew": without_one})
    plug_in(monkeypatch, bare=bare, short=short)
    for words in ([], ["--take-turns"], ["Ada"]):
        refusal = error_of("tournament", "load", *words)
        assert "bare: It has no deck" in refusal and "short: It lacks 1 of its cards" in refusal
    assert "has no deck" in error_of("tournament", "replace", "Ada", "--next=1/1", "--port=bare")
    assert (card(event).state, card(event).flags, event_files(bare)) == ("waiting", [], [])


def test_a_crew_that_is_gone_from_its_box_is_named(box, logbook):
    event = make_event(logbook)
    at_desk(box, event, "load")
    with box.link() as link:
        Box(link).clear()
    assert "Ada is no longer on it" in at_desk(box, event).remarks[0]


def test_a_full_box_on_micropython_fits_the_heap(make_table, logbook):
    box, names = make_table("box", "micropython"), [f"{'W' * 18}{n:02}" for n in seeds(4, 13)]
    event = make_event(logbook, names, missions=[1])
    assert len(at_desk(box, event, "load", most=12).turns) == min(12, len(names))
    play_deal(box, event.setup(4, FIRST), win=False)
    box.keys.menu("Change crew")
    assert box.esp32.heap().firmware <= MOST_LIVE_BYTES
    box.keys.choose(names[3])
    assert box.screen.shows(f"{names[3]} Mission 1, try 1/2")
    at_desk(box, event)
    assert card(event, names[0]).results[FIRST].result == "given_up"
