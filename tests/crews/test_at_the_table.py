"""Crews, names and campaigns with the three keys."""

from random import Random

import pytest

from boards import MOST_LIVE_BYTES
from campaigns import abandon, give_up, scores_on, sit_down, spell
from crewtable.crews.details import Details
from crewtable.crews.table import TableCrews
from crewtable.firmware import font
from crewtable.firmware.texts import texts
from crewtable.profile import load_profile
from crewtable_core import crews
from play import first_trick, trick
from power_cuts import Recording, restarted


def add(table, *names, **details):
    with table.link() as link:
        for name in names:
            TableCrews(link).add(Details(name, **details))


def found(table, signs):
    table.keys.menu("Names and crews", "New crew")
    spell(table, signs + "✓")


def test_a_second_crew_has_its_own_seats_language_and_scores(table):
    sit_down(table)
    give_up(table)
    found(table, "ab")
    sit_down(table, 3)
    abandon(table)
    assert table.screen.shows("Ab: 1 2 3") and scores_on(table) == {1: 10}
    table.keys.menu("Settings", "Language")
    table.restart()

    table.keys.menu("Andere Crew")
    table.keys.right()
    assert table.screen.shows("Crew 1: 1 2 3 4") and scores_on(table) == {1: 1}
    table.restart()
    table.keys.menu("Change crew")
    table.keys.right()
    assert table.screen.shows("Mission 2, Vers. 1") and table.screen.shows("Ab: 1 2 3")


def test_a_chosen_mission_waits_for_its_crew(table):
    add(table, "Sunday", "Friday", seats=[1, 2, 3])
    table.keys.menu("Choose", "1 - 10", "Mission 7")
    for _ in range(2):
        table.keys.menu("Change crew")
        table.keys.right()
        if table.screen.shows("Friday"):
            give_up(table)
    assert table.screen.shows("Mission 7, try 1")


def with_seats(count):
    profile = load_profile("box")
    buttons = profile.buttons.model_copy(update={"seats": profile.buttons.seats[:count]})
    lights = profile.lights.model_copy(update={"seat_order": tuple(range(1, count + 1))})
    return profile.model_copy(update={"buttons": buttons, "lights": lights})


@pytest.mark.parametrize("seats", [3, 4, 5])
def test_any_of_eight_crews_is_three_presses_away(make_table, seats):
    table, names = make_table(with_seats(seats)), [f"Club {letter}" for letter in "ABCDEFGH"]
    add(table, *names, seats=[1, 2, 3])
    for wanted in names[::-1] + names[1::3]:
        table.keys.left()
        table.keys.right()
        row, line = next((n, line) for n, line in enumerate(table.screen.rows) if wanted in line)
        if row == 1:
            table.keys.right()
        elif "│" + wanted in line:
            table.seat(int(line[0]) - 1).hold()
        else:
            table.seat(int(line[0]) - 1).press()
        assert table.screen.shows(f"{wanted}: 1 2 3")


def test_a_name_is_spelled_with_accents_and_put_right(table):
    sit_down(table)
    table.keys.menu("Names and crews", "Players' names", "Seat 2")
    spell(table, "zx←oe´´´´-a⇧0´´✓")
    assert table.screen.shows("Seat 2: Zoë-a2")
    table.keys.choose("Seat 2")
    spell(table, "←←×")
    assert table.screen.shows("Seat 2: Zoë-a2")


def test_the_keys_reach_every_accented_letter_of_the_font():
    letters = {letter for letter in font.glyphs() if letter.isalpha() and "À" <= letter <= "ž"}
    assert len(letters) > 60 and letters <= set(texts("crew", "en")["letter_forms"])


def test_players_who_change_places_keep_their_names(table):
    add(table, "Sunday", players=["Ada", "Bo", "Cy"])
    table.keys.menu("Names and crews", "Players' names", "Seat 1", "Cy sits here")
    table.restart()
    assert table.screen.shows("Sunday: 1.Cy 2.Bo 3.Ada")


def test_the_screen_speaks_of_players_by_name(table):
    add(table, "Sunday", players=["Zoë", "Björn", "", "Anne-Sophie"], seats=[1, 2, 3, 4])
    first_trick(table)
    assert table.screen.shows("Zoë leads")
    trick(table, 0, "B1 B2 B9 B4")
    assert table.screen.shows("Seat 3 took") and table.screen.shows("Zoë")


def test_two_crews_cannot_share_a_name(table):
    add(table, "Ab")
    found(table, "ab")
    assert table.screen.shows("Another crew has that name")
    spell(table, "c✓")
    assert table.screen.shows("Abc")


def test_a_double_click_removes_no_crew(table):
    add(table, "Sunday", "Friday")
    table.keys.menu("Names and crews", "Remove a crew", "Friday")
    table.keys.right()
    assert table.screen.shows("Friday leaves this table for good")
    table.keys.middle()
    table.keys.left()
    assert not table.screen.shows("Change crew")


def test_a_full_table_says_so(table):
    add(table, *(f"Club {number}" for number in range(crews.MOST_CREWS)))
    table.keys.menu("Names and crews", "New crew")
    assert table.screen.shows("Remove one first")


def test_a_new_campaign_can_be_taken_back_at_any_time(table):
    sit_down(table)
    abandon(table)
    give_up(table)
    for plays in (False, True):
        table.keys.menu("New campaign")
        table.keys.right()
        assert table.screen.shows("Mission 1, try 1")
        if plays:
            give_up(table)
        table.restart()
        table.keys.menu("Change campaign", "1: M2, score 11")
        assert table.screen.shows("Mission 2, try 2")
    table.keys.menu("Change campaign", "2: M1, score 1")
    assert scores_on(table) == {1: 1}


def test_past_the_limit_a_new_campaign_says_which_one_leaves(table):
    sit_down(table)
    for _ in range(crews.MOST_CAMPAIGNS):
        abandon(table)
        table.keys.menu("New campaign")
        asked = table.screen.text
        table.keys.right()
    assert "campaign 1 leaves the table for good" in asked


def test_a_power_cut_in_a_change_of_crew_leaves_one_crew_or_the_other(make_table):
    table = make_table()
    add(table, "Sunday", seats=[1, 2, 3, 4])
    give_up(table)
    add(table, "Friday", seats=[1, 2, 3])
    table.keys.menu("Change crew")
    recording, shown = Recording(table.flash), set()
    table.keys.right()
    for flash, _ in recording.cuts(Random(1)):
        with restarted(table, flash) as twin:
            both = [twin.screen.text]
            twin.keys.menu("Change crew")
            twin.keys.right()
            both.append(twin.screen.text)
        shown.add("Friday" in both[0])
        friday, sunday = sorted(both)
        assert "try 1" in friday and "Friday: 1 2 3 Menu" in friday
        assert "try 2" in sunday and "Sunday: 1 2 3 4" in sunday
    assert shown == {True, False}


def test_the_crews_fit_the_heap_on_micropython(make_table):
    table, live = make_table(runtime="micropython"), []
    names = ["Maximiliane" + letter for letter in "ÄÖÜÉ"]
    add(table, *(f"Kartenfreunde Köln {n}" for n in range(9)), players=names)
    abandon(table)
    table.keys.menu("New campaign")
    table.keys.right()
    table.keys.menu("Change campaign", "1:")
    found(table, "o´")
    table.keys.menu("Change crew")
    table.keys.right()
    live.append(table.esp32.heap().firmware)
    first_trick(table)
    trick(table, 0, "P1 P2 Y3 P3")
    table.keys.left()
    with table.link() as link:
        assert len(TableCrews(link).roster.crews) == 10
    live.append(table.esp32.heap().firmware)
    assert max(live) <= MOST_LIVE_BYTES
