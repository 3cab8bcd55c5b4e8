"""Other tags, other readers and other supplies."""

import pytest

from crewtable.profile.power import CHANNEL_MA
from crewtable.sim.parts.tags import CloneNtag, MifareClassic, Ntag213, Tag
from crewtable.sim.table import card_uid
from pads import played, refusals, retag, wired
from play import HANDS, begin_scan, first_trick, trick

TRICK = "P4 P2 Y3 P3"
PLAYS = ["0:P4", "1:P2", "2:Y3", "3:P3"]
WIRINGS = {
    "one field": wired(fields=1),
    "two fields": wired(),
    "PN532s": wired(2, ["pn532"] * 6),
    "both kinds": wired(2, ["pn532", "rc522"] * 3),
}


@pytest.mark.parametrize(
    "make_tag",
    [
        CloneNtag,
        Tag,
        lambda uid: MifareClassic(uid[3:]),
        lambda uid: Ntag213(uid, power_up_us=300),
        lambda uid: Ntag213(uid, power_up_us=5000),
        lambda uid: CloneNtag(uid, power_up_us=5000),
    ],
    ids=["clone", "no READ", "4 bytes", "quick", "slow", "slow clone"],
)
def test_any_tag_will_do_as_a_card(any_table, make_tag):
    tags = {card: make_tag(card_uid(card)) for card in [*TRICK.split(), "P9", "Y4"]}
    retag(any_table, tags)
    assert any_table.seat(3).tap(tags["Y4"])
    any_table.seat(0).press()
    any_table.seat(0).place.lay(tags["P9"])  # the lead goes on top of it
    for seat, card in enumerate(TRICK.split()):
        assert any_table.seat(seat).lay(tags[card])
        any_table.wait(100)
    assert played(any_table) == PLAYS


@pytest.mark.parametrize("wiring", WIRINGS)
def test_no_more_fields_are_on_than_the_profile_allows(make_table, wiring):
    table = make_table(WIRINGS[wiring])
    table.wait(1000)
    first_trick(table, scanned=False)
    assert table.seat(2).tap("B3")
    trick(table, 0, TRICK)
    assert (played(table), refusals(table)) == (PLAYS, 0)
    table.esp32.reset()
    table.wait(1500)
    assert table.board.most_fields_on == (2 if wiring == "two fields" else 1)


@pytest.mark.parametrize("wiring", WIRINGS)
def test_all_scan_at_once_on_any_wiring_and_the_buttons_stay_awake(make_table, wiring):
    table = make_table(WIRINGS[wiring])
    begin_scan(table)
    for cards in list(zip(*HANDS, strict=True))[:6]:
        before = table.ticks
        for seat, card in enumerate(cards):
            table.seat(seat).place.put(card)
        table.wait(400)
        assert table.ticks - before >= 20
        table.gather()
        table.wait(200)
    assert table.screen.shows("1:6 2:6 3:6 4:6")
    assert table.board.most_fields_on <= table.profile.power.fields


@pytest.mark.parametrize("profile", ["box", "box-pn532"])
def test_only_the_profiles_driver_is_loaded(make_table, profile):
    drivers = {name.split(".")[-1] for name in make_table(profile).esp32.modules()}
    assert drivers & {"pn532", "rc522", "mfrc522", "single_reads", "sh1106"} == (
        {"pn532"} if "pn532" in profile else {"rc522", "mfrc522"}
    )


@pytest.mark.parametrize("profile", ["table", "box", "box-pn532"])
def test_the_brightest_lights_stay_within_the_supplys_budget(make_table, profile):
    table, draws_ma = make_table(profile), []
    leds = table.board.leds
    leds.on_write.append(lambda: draws_ma.append(sum(map(sum, leds.colours)) * CHANNEL_MA / 255))
    table.keys.menu("Settings")
    while not table.keys.highlight("Brightness").endswith("4/4"):
        table.keys.right()
    table.keys.left()
    table.keys.left()
    first_trick(table)  # a task that is turned up flashes white at every seat
    budget_ma = table.profile.light_budget_ma
    assert min(budget_ma / 2, 500) < max(draws_ma) <= budget_ma


@pytest.mark.parametrize("profile", ["table", "box-pn532"])
def test_play_goes_on_while_the_tick_counters_wrap(make_table, profile):
    rehearsal = make_table(profile)
    first_trick(rehearsal)
    for later_ms in (3, 150, 400):
        table = make_table(profile, ticks_start_ms=-int(rehearsal.now_ms + later_ms))
        first_trick(table)
        table.seat(0).press()
        table.seat(0).tap("P9")
        trick(table, 0, "P9 P2 Y3 P3")
        assert (played(table), refusals(table)) == (["0:P9", *PLAYS[1:]], 0)


@pytest.mark.parametrize("profile", ["table", "box-pn532"])
def test_the_idle_loop_allocates_nothing_on_micropython(make_table, profile):
    table = make_table(profile, runtime="micropython")
    first_trick(table, scanned=False)
    table.wait(1000)
    assert table.esp32.allocated_during(2100) == 0  # long enough to send the whole screen again
    table.seat(0).press()
    for seat, card in [(0, "P9"), (0, "P4"), (1, "P2")][: 2 + (profile == "table")]:
        assert table.seat(seat).place.lay(card)
    table.wait(1000)
    assert table.esp32.allocated_during(1000) == 0
