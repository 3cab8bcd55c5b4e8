"""A result in the wrong crew's name, at a shared box or on paper, and the way back."""

import pytest

from commands import error_of
from crewtable.errors import CrewtableError
from crewtable.tournament import Deal, merging, open_event
from crewtable.tournament.crews import Entrant, add_crews, change_crew
from crewtable.tournament.ledger import short_id
from crewtable.tournament.paper import enter_result
from crewtable.tournament.rulings import add_ruling, void
from crewtable_core.tricks import actions
from event_crews import EventCrew, play_deal, take_turn, tap_to_deal
from events import at_desk, card, embargo, enter, make_event, open_flags

FIRST, SECOND = Deal(1, 1), Deal(1, 2)


@pytest.fixture
def event(box, logbook):
    shared = make_event(logbook, minutes=20)
    at_desk(box, shared, "load", most=2)
    return shared


def give_up_after(box, event, name, deal, minutes):
    take_turn(box, name)
    crew = EventCrew(box, event.setup(4, deal))
    crew.sit_down()
    crew.deal()
    box.wait(minutes * 60_000)
    crew.act((0, actions.GIVE_UP, 0, 0))
    crew.move_on()


def say_yes(box, event, name):
    take_turn(box, name)
    EventCrew(box, event.setup(4, FIRST)).sit_down()
    box.keys.right()
    box.keys.middle()


def test_a_wrong_yes_is_free_until_a_card_is_dealt(box, event):
    say_yes(box, event, "Bo")
    assert box.screen.shows("Back")
    box.keys.left()
    assert box.screen.shows("Mission 1, try 1/2") and box.screen.shows("20 min")
    play_deal(box, event.setup(4, FIRST), win=True)
    assert len(at_desk(box, event).synced.added) == 1
    assert card(event, "Bo").missions[0].score == 1 and not open_flags(event, "Bo")


@pytest.mark.parametrize("restarts", [False, True])
def test_once_a_card_is_dealt_leaving_costs_the_attempt(box, event, restarts):
    say_yes(box, event, "Bo")
    assert tap_to_deal(box, "G5") is not None
    if restarts:
        box.restart()
    box.keys.left()
    assert box.screen.shows("It counts as one attempt")


def test_a_strike_gives_the_crew_its_deal_and_its_time_back(box, event):
    give_up_after(box, event, "Bo", FIRST, minutes=2)
    at_desk(box, event)
    (played,) = event.attempts()
    told = add_ruling(event, "strike", "That was Ada", "Bo", *FIRST).told
    assert any(line.startswith("Sync box") for line in told)
    enter_result(event, "Ada", FIRST, "lost", seconds=300, beside_box=True)
    assert not embargo(event.logbook).may_show(played)
    assert [turn.what for turn in at_desk(box, event).turns] == ["updated"] * 2
    assert [turn.what for turn in at_desk(box, event).turns] == ["synced"] * 2

    take_turn(box, "Ada")
    assert box.screen.shows("try 2/2") and box.screen.shows("15 min")
    take_turn(box, "Bo")
    assert box.screen.shows("try 1/2") and box.screen.shows("20 min")
    play_deal(box, event.setup(4, FIRST), win=True)
    at_desk(box, event)
    assert card(event, "Bo").missions[0].score == 1 and not open_flags(event, "Bo")


def test_a_crew_that_has_played_on_makes_the_struck_deal_up_and_gets_its_time_back(box, event):
    give_up_after(box, event, "Bo", FIRST, minutes=2)
    give_up_after(box, event, "Bo", SECOND, minutes=0)
    at_desk(box, event)
    add_ruling(event, "strike", "That was Ada", "Bo", *FIRST)
    enter_result(event, "Ada", FIRST, "lost", beside_box=True)
    assert open_flags(event, "Bo") == [("1/1", "missing")]
    assert not embargo(event.logbook).is_open(event, 4, FIRST)
    enter_result(event, "Bo", FIRST, "lost", seconds=60)
    at_desk(box, event)
    take_turn(box, "Bo")
    assert box.screen.shows("Mission 2, try 1/2") and box.screen.shows("19 min")
    assert embargo(event.logbook).is_open(event, 4, FIRST)


def test_a_crew_that_has_played_a_later_deal_never_gets_it_again(box, event):
    enter_result(event, "Ada", Deal(2, 1), "lost", beside_box=True)
    assert open_flags(event) == [("1/1", "missing")]
    assert {turn.crew.name: turn.next for turn in at_desk(box, event).turns}["Ada"] == (2, 2)


def test_voiding_a_paper_result_takes_the_box_back(box, event):
    entered = enter_result(event, "Ada", FIRST, "won", seconds=600, beside_box=True).decision
    at_desk(box, event)
    assert void(event, short_id(entered), "Wrong crew").told[-1].startswith("Sync box")
    at_desk(box, event)
    take_turn(box, "Ada")
    EventCrew(box, event.setup(4, FIRST)).sit_down()
    assert box.screen.shows("Mission 1, try 1/2") and box.screen.shows("20 min")
    assert not open_flags(event)


def test_a_paper_win_past_the_time_limit_is_refused(logbook):
    event = make_event(logbook, minutes=10)
    enter_result(event, "Ada", FIRST, "won", seconds=300)
    with pytest.raises(CrewtableError, match="had 0:05:00 left"):
        enter_result(event, "Ada", Deal(2, 1), "won", seconds=2700)
    assert enter_result(event, "Ada", Deal(2, 1), "won", seconds=330).card.total == 2


def test_a_win_that_was_only_declared_is_invalid(logbook):
    event = make_event(logbook)
    assert enter(event, "Ada", FIRST, "declared").result == "won"
    assert open_flags(event) == [("1/1", "invalid")] and not card(event).won


def exchange(one, other, tmp_path):
    merging.share(one.reopened(), tmp_path / "shared.sqlite")
    merging.merge(other, tmp_path / "shared.sqlite")
    (tmp_path / "shared.sqlite").unlink()
    return open_event(other)


def test_only_the_result_that_counts_moves_a_crew_on(logbook, second, tmp_path):
    event = make_event(logbook)
    elsewhere = exchange(event, second, tmp_path)
    enter_result(event, "Ada", FIRST, "lost")
    enter_result(elsewhere, "Ada", FIRST, "won")
    assert card(exchange(elsewhere, logbook, tmp_path)).next == SECOND


def test_one_name_for_two_entries_is_flagged(logbook, second, tmp_path):
    event = make_event(logbook)
    elsewhere = exchange(event, second, tmp_path)
    change_crew(event, "Ada", name="Owls")
    add_crews(elsewhere, [Entrant("Owls", 4)])
    assert open_flags(exchange(elsewhere, logbook, tmp_path), "Owls (2)") == [("1/1", "name")]


@pytest.mark.parametrize(("command", "name"), [("export", "cup.XLSX"), ("sheets", "owls.pdf")])
def test_no_file_gets_the_ending_of_another_format(desk_logbook, tmp_path, command, name):
    make_event(desk_logbook)
    assert "writes no" in error_of("tournament", command, "-o", tmp_path / name)
    assert not (tmp_path / name).exists()
