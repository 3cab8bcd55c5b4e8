"""Crews that come late, change, or are entered on two laptops."""

from dataclasses import replace
from datetime import date

import pytest

from commands import crewtable, error_of, json_of, tournament
from crewtable.errors import CrewtableError
from crewtable.tournament import (
    Deal,
    Entrant,
    add_crews,
    change_crew,
    merging,
    note_store,
    open_event,
)
from crewtable.tournament.drawing import draw
from crewtable.tournament.screen_names import screen_names
from event_crews import play_deal
from events import at_desk, board, card, embargo, enter, make_event, open_flags

FIRST = Deal(1, 1)


@pytest.fixture
def laptops(logbook, second):
    """One event, as each of them has it."""
    merging.share(here := make_event(logbook, missions=[1]), second.path)
    return here, open_event(second)


def merge(here, there):
    merging.merge(here.logbook, there.logbook.path)
    merging.merge(there.logbook, here.logbook.path)


@pytest.mark.parametrize("from_before_secrets", [False, True])
def test_two_laptops_draw_the_same_deals_for_a_new_size(laptops, from_before_secrets):
    for event in laptops if from_before_secrets else ():
        event.logbook.query("DELETE FROM event_notes WHERE kind = 'secret'")
    here = add_crews(laptops[0], [Entrant("Five", 5)])
    change_crew(laptops[1].reopened(), "Bo", players=5)
    there = laptops[1].reopened()
    assert here.deals[5].setups == there.deals[5].setups
    enter(here, "Five", FIRST, "won")
    enter(there, "Bo", FIRST, "won")
    merge(here, there)
    assert [c.total for _, c in board(here).standings(5)] == [1, 1] and not board(here).flags


def test_wins_count_where_an_older_version_drew_a_size_twice(logbook):
    event = make_event(logbook, missions=[1])
    mission = event.setup(4, FIRST).mission
    event.add(draw(event.rules, [mission], 4, "another laptop's seed"))
    for name, setup in zip(("Ada", "Bo"), event.reopened().setups(4, FIRST), strict=True):
        enter(event, name, FIRST, "won", setup=setup)
    assert [c.total for _, c in board(event).standings()] == [1, 1]


def test_a_crew_keeps_the_size_that_it_played_with(laptops):
    here, there = (add_crews(e, [Entrant("Late", n)]) for e, n in zip(laptops, (3, 5), strict=True))
    change_crew(here, "Ada", players=3)
    enter(there, "Ada", FIRST, "won")
    merge(here, there)
    assert (card(here).crew.players, card(here).total) == (4, 1)
    assert open_flags(here) == open_flags(here, "Late") == [("1/1", "size")]
    enter(there, "Late", FIRST, "won")
    merge(here, there)
    assert (card(here, "Late").crew.players, card(here, "Late").total) == (5, 1)
    change_crew(here.reopened(), "Ada", players=4)
    assert open_flags(here) == []


def test_one_name_given_to_two_crews_on_two_laptops_is_told_apart(laptops):
    change_crew(laptops[0], "Ada", name="Owls")
    add_crews(laptops[1], [Entrant("OWLS", 4)])
    merge(*laptops)
    names = [[crew.name for crew in event.reopened().crews.values()] for event in laptops]
    assert names == [["Owls", "Bo", "OWLS (2)"]] * 2


def test_a_change_follows_one_from_a_laptop_whose_clock_is_ahead(logbook):
    event = make_event(logbook)
    change_crew(event, "Ada", name="First")
    early = note_store.read(logbook, "kind = 'change'")[0]
    event.add(replace(early, name="Ahead", at=early.at + 3600))
    change_crew(event.reopened(), "Ahead", name="Last")
    assert event.reopened().crew("Last").key == early.crew


def test_an_event_that_was_created_on_both_laptops_is_noticed(desk_logbook, second):
    ours, theirs = make_event(desk_logbook), make_event(second)
    told = crewtable("tournament", "merge", second.path).stderr
    assert "created apart" in told and f"unless you give --event {ours.id}" in told
    assert theirs.id in error_of("tournament", "status", "--event", "Cup")


def test_a_crew_is_renamed_resized_and_listed_and_the_page_has_its_names(desk_logbook):
    event = make_event(desk_logbook, missions=[1])
    enter(event, "Ada", FIRST, "won", before=1_800_000_000)
    assert tournament("rename", "ada", "Owls").startswith("Ada is now called Owls.\n")
    assert "Did you mean 'Owls'?" in error_of("tournament", "players", "Owl")
    assert "is dealt 4 hands" in tournament("players", "Owls", "Al", "Bea & <Cy>")
    assert tournament("players", "Owls") == "Owls: Al, Bea, <Cy>.\n"
    assert "There is a crew 'Owls'" in error_of("tournament", "rename", "Bo", "OWLS")
    assert "has begun with 4" in error_of("tournament", "resize", "Owls", "3")
    assert json_of("tournament", "resize", "Bo", "2")[0]["players"] == 2
    assert "like that already" in tournament("resize", "Bo", "2")
    tournament("add", "--crew", "Ada")
    rows = json_of("tournament", "standings")
    assert [(r["crew"], r["players"], r["total"]) for r in rows] == [
        ("Bo", 2, 10),
        ("Owls", 4, 1),
        ("Ada", 4, 10),
    ]
    page = tournament("export", "--format", "html")
    assert "Al, Bea, &lt;Cy&gt;" in page and str(date.fromtimestamp(1_800_000_000)) in page
    tournament("create", "Next", "--crew", "A", "--missions", "1", "--date", "2031-02-03")
    assert "<time>2031-02-03</time>" in tournament("export", "--format", "html")


def test_a_box_gets_a_new_name_and_size_at_its_next_sync(box, logbook):
    event = make_event(logbook, missions=[1])
    at_desk(box, event, "load")
    won = enter(event, "Bo", FIRST, "won")
    told = change_crew(event, "Ada", name="Trio", players=3)
    assert "it still deals for 4" in told[-1] and open_flags(event.reopened(), "Trio")
    assert not embargo(logbook).may_show(won)
    assert [turn.what for turn in at_desk(box, event).turns] == ["updated"]
    assert box.screen.shows("Trio Your crew has 3 players") and embargo(logbook).may_show(won)
    event = event.reopened()
    play_deal(box, event.setup(3, FIRST), win=True)
    at_desk(box, event)
    assert (card(event, "Trio").total, card(event, "Trio").flags) == (1, [])
    with pytest.raises(CrewtableError, match="has begun"):
        change_crew(event, "Trio", players=4)


def test_a_laptop_that_is_behind_does_not_undo_a_change_on_a_box(box, laptops):
    here, there = laptops
    at_desk(box, here, "load")
    merge(here, there)
    change_crew(here, "Ada", name="Owls")
    at_desk(box, here)
    at_desk(box, there)
    assert box.screen.shows("Owls")


def test_every_crew_has_a_name_of_its_own_on_a_screen(logbook):
    names = {
        "Spielkreis Bremen Nord 1": "Spielkreis …n Nord 1",
        "Spielkreis Bremen Nord 2": "Spielkreis …n Nord 2",
        "Spielkreis Nord am Abend": "Spielkre…am Abend #3",
        "Spielkreis Süd am Abend": "Spielkre…am Abend #4",
        "Ракета": "Raketa",
        "火箭队": "HuoJianDui",
        "Łąka": "Laka #7",
        "Laka": "Laka #8",
        "🚀": ":rocket:",
        "Cœur d'Åsa à Łódź": "Cœur d'Åsa à Lódz",
    }
    event = make_event(logbook, [*names, "Laka #7"], missions=[1])
    shown = list(screen_names(event).values())
    assert shown == [*names.values(), "Laka #7 #11"]
