"""Crews, names and campaigns with the three keys."""

import struct
from random import Random

import pytest

from boards import MOST_LIVE_BYTES, put_files
from campaigns import abandon, give_up, scores_on, sit_down, spell
from crewtable.crews.details import Details
from crewtable.crews.table import TableCrews
from crewtable.firmware import font
from crewtable.firmware.texts import texts
from crewtable.profile import load_profile
from crewtable_core import crews, journal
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


def test_a_name_is_spelled_with_accents_and_put_right(make_table):
    table = make_table(runtime="micropython")
    sit_down(table)
    table.keys.menu("Names and crews", "Players' names", "Seat 2")
    spell(table, "zx←oe´´´´⇧⇧-a⇧0´´✓")
    assert table.screen.shows("Seat 2: Zoë-a2")
    table.keys.choose("Seat 2")
    spell(table, "←←←⇧")
    assert table.screen.shows("ZoË_")
    spell(table, "×")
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


def test_a_crew_with_only_its_players_named_is_kept(table):
    table.keys.menu("Names and crews", "Players' names", "Seat 1")
    spell(table, "a✓")
    table.restart()
    found(table, "")
    table.keys.menu("Change crew")
    assert table.screen.shows("Crew 1")


def test_lost_settings_cost_no_names(table):
    add(table, "Sunday", players=["Ada", "Bo", "Cy"])
    give_up(table)
    put_files(table, {"/settings.json": b"{"})
    table.restart()
    assert table.screen.shows("try 2") and table.screen.shows("Sunday: 1.Ada 2.Bo 3.Cy")


def test_another_games_record_displaces_no_campaign():
    crew = crews.Crew(b"ours", {})
    crew.campaigns = [crews.begun(2, b"game", ())]
    earlier = [crews.Campaign(1, bytes([n + 1]) * 14, b"") for n in range(crews.MOST_CAMPAIGNS)]
    assert list(crew.ahead_of(earlier))[1:] == earlier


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
    assert table.screen.shows("Friday This crew leaves the table for good")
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


def crowded_files():
    """Nine crews. The first has all the campaigns that it may have, each as long as one can be."""
    files = {}
    for number in range(9):
        names = {"name": f"Kartenfreunde Köln {number}", "places": [0, 1, 2, 3], "jarvis": 7}
        crew = crews.Crew(
            bytes([number]) * 4, names | {"players": ["Maximiliäne" + n for n in "12345"]}
        )
        for campaign in range(1 if number else crews.MOST_CAMPAIGNS):
            standing = struct.pack(
                journal.STANDING, bytes([number, campaign, 0, 1]), b"last", 300, campaign
            )
            crew.campaigns.append(crews.Campaign(1, standing, b"\0\1" + b"\1\0" * 255))
        files[f"/crews/{crew.id.hex()}"] = b"".join(crew.encoded())
    return files


def test_the_fullest_table_fits_the_heap_on_micropython(make_table):
    table, live = make_table(runtime="micropython"), {}
    put_files(table, crowded_files())
    table.restart()

    def choose(*labels, then=table.keys.right):
        table.keys.menu(*labels)
        table.settle()
        live[labels] = table.esp32.heap().firmware
        then()

    choose("Change crew")
    choose("New campaign")
    choose("Change campaign")
    choose("Names and crews", "New crew", then=lambda: spell(table, "o´✓"))
    choose("Change crew")
    choose("Names and crews", "Players' names", "Seat 1", "Spell", then=table.restart)
    with table.link() as link:
        on_table = TableCrews(link)
        on_table.change(on_table.find(None), Details("Köln"))
    first_trick(table)
    trick(table, 0, "P1 P2 Y3 P3")
    choose(then=lambda: None)
    with table.link() as link:
        found = TableCrews(link).roster.crews
    assert len(found) == crews.MOST_CREWS and len(found[0].campaigns) == crews.MOST_CAMPAIGNS - 1
    assert max(live.values()) <= MOST_LIVE_BYTES, live
