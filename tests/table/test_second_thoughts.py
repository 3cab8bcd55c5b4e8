"""Going back, and the corners in which a crew with no manual could get stuck."""

import pytest

from crewtable.games.crew import game
from crewtable.sim.replay import play_record
from play import act_out, filed, first_trick, record, start, trick
from samples import records as vectors


def confirm(table, item):
    table.keys.menu(item)
    table.keys.right()


def offers(table, item):
    table.keys.left()
    seen = table.screen.text
    for _ in range(6):
        table.keys.middle()
    seen += table.screen.text
    table.keys.left()
    return item in seen


def test_a_chosen_mission_stays_chosen_after_a_misdeal_and_after_going_back(table):
    start(table, 9, [], scanned=False)
    confirm(table, "Misdeal")
    assert table.screen.shows("Mission 9, try 1")
    table.keys.right()
    table.keys.left()
    assert table.screen.shows("Mission 9, try 1")


def test_a_mission_that_was_won_before_is_offered_again_after_a_loss(table):
    for cards, offered in (("P9 P2 P1 P3", "Mission 2, try 1"), ("P1 P2 P9 P3", "Mission 1 ✓")):
        start(table, 1, ["P9"], scanned=False, actions=[[0, "take", "P9"]])
        trick(table, 0, cards)
        table.keys.right()
        assert table.screen.shows(offered)


def test_undoing_a_mission_abandoned_without_a_deal_leads_back_to_it(table):
    start(table, scanned=False)
    confirm(table, "Misdeal")
    confirm(table, "Abandon")
    confirm(table, "Undo")
    assert table.screen.shows("Mission 1, try 1")
    table.restart()
    assert table.screen.shows("Mission 1, try 1")


def test_undoing_a_mission_abandoned_after_the_deal_keeps_the_deal(table):
    start(table, scanned=False)
    confirm(table, "Abandon")
    confirm(table, "Undo")
    assert table.screen.shows("Seat 1 takes a task")


def test_a_card_dealt_onto_a_pad_does_not_cost_the_misdeal(table):
    start(table, scanned=False)
    table.seat(2).tap("G3")
    assert offers(table, "Misdeal")


@pytest.mark.parametrize(
    ("mission", "tasks", "before"),
    [
        (20, ["P1", "P2"], [[0, "choose", 1]]),
        (24, ["P1", "P2", None, None, None, None], [[0, "give", "P1", 3]]),
        (2, ["P1", "P2"], [[0, "take", "P2"], [0, "undo"]]),
    ],
)
def test_the_wrong_task_can_be_turned_back_in_any_mission(table, logbook, mission, tasks, before):
    start(table, mission, tasks, scanned=False, actions=before)
    confirm(table, "Turn task back")
    assert table.screen.shows("Turn up task 2/")
    table.restart()
    table.centre.tap("task G3")
    confirm(table, "Give up")
    logged = filed(table, logbook)
    assert logged["tasks"][:2] == ["P1", "G3"]
    assert game.judge(logged) == {"result": "given_up", "tricks": 0, "refused": []}


def test_a_task_that_was_taken_cannot_be_turned_back(table):
    first_trick(table, scanned=False)
    assert not offers(table, "Turn task back")


def test_with_three_players_the_audit_asks_on_until_the_spare_card_turns_up(table):
    plays = [[0, "take", "P9"], [0, "play", "P9"], [1, "play", "Y9"], [2, "play", "P1"]]
    start(table, 1, ["P9"], scanned=False, players=3, actions=plays)
    table.keys.middle()
    for card in [f"B{rank}" for rank in range(1, 10)] + ["Y1", "Y2", "Y3"]:
        table.seat(1).tap(card)
    assert table.screen.shows("Waiting: 1 3")
    for card in [f"G{rank}" for rank in range(1, 10)] + ["P2", "P3", "P4", "P5"]:
        table.seat(2).tap(card)
    assert table.screen.shows("No claim left open")


def test_the_box_says_whose_cards_an_audit_still_needs(make_table):
    box = make_table("box")
    start(box, 1, ["P9"], scanned=False, actions=[[0, "take", "P9"]])
    trick(box, 0, "P9 G2 Y3 P3")
    box.keys.middle()
    assert box.screen.shows("Waiting: 2 3")
    for card in [f"B{rank}" for rank in range(1, 10)]:
        box.centre.tap(card)
    assert box.screen.shows("Waiting: 3")
    box.centre.tap("G3")
    assert box.screen.shows("That hand is done")


def test_a_task_that_was_left_over_is_named(table):
    def is_left_over(made):
        played = {action[2] for action in made["actions"] if action[1] == "play"}
        return made["expect"]["tricks"] == 13 and set(made["tasks"]) - played

    act_out(table, next(filter(is_left_over, vectors("scanned"))))
    assert table.screen.shows("was never played")


def test_four_players_learn_of_the_radio_until_one_has_used_it(table):
    first_trick(table)
    trick(table, 0, "P9 P2 Y3 P3")
    assert table.screen.shows("Radio: your button")
    table.seat(3).press()
    table.seat(3).tap("G4")
    assert not table.screen.shows("Radio: your button")


def test_five_players_learn_of_the_radio_too(table):
    start(table, scanned=False, players=5, actions=[[0, "take", "B9"]])
    for seat, card in enumerate(["P9", "P1", "P2", "P3", "P4"]):
        table.seat(seat).lay(card)
    table.gather()
    assert table.screen.shows("▶1") and table.screen.shows("Radio: your button")
    table.seat(3).press()
    table.seat(3).tap("G4")
    table.wait(600)
    assert table.screen.shows("Seat 1 leads")


def test_five_players_see_how_to_pick_a_position(table):
    start(table, scanned=False, players=5, actions=[[0, "take", "B9"]])
    table.seat(2).press()
    assert table.screen.shows("Press again: ▲ ● ▼")
    assert table.screen.shows("3: tap your ▲ highest")


def test_the_screen_says_where_jarvis_takes_and_plays(table):
    start(table, 2, ["P1", "P2"], False, [[0, "take", "P1"]], players=2, jarvis=1)
    assert table.screen.shows("JARVIS takes a task Tap on the centre pad")
    table.centre.tap("task P2")
    table.seat(0).lay("B1")
    table.wait(600)
    assert table.screen.shows("JARVIS plays ★ uses the centre pad")


@pytest.mark.parametrize("scanned", [False, True])
def test_the_deal_says_what_the_hard_variant_leaves_out(table, scanned):
    start(table, scanned=False, players=3, hard=True)
    confirm(table, "Misdeal")
    if scanned:
        table.keys.menu("Hands:")
        table.keys.left()
    table.keys.right()
    assert table.screen.shows("No green, no Rocket 1")


@pytest.mark.parametrize(
    "steps",
    [
        [[0, "play", "P1"], [0, "undo"], [0, "play", "P4"], [1, "play", "P2"]],
        [[0, "distress", "left"], *([s, "pass"] for s in range(4)), *[[3, "undo"]] * 4],
    ],
)
def test_a_record_with_undos_is_acted_out(table, logbook, steps):
    made = record(scanned=False, actions=[[0, "take", "B9"], *steps])
    assert play_record(table, logbook, made) == game.judge(made)
    logged = game.to_record(logbook.latest(1)[0].body)["actions"][:-1]
    assert [action[1:] for action in logged] == [action[1:] for action in made["actions"]]
