"""Slips in an event, where the deal is guided and there may be no undo."""

import pytest

from crewtable.games.crew import game
from crewtable_core.tricks import cards
from event_crews import EventCrew, tap_to_deal
from events import at_desk, make_event
from play import turn


def at_the_first_lead(table, logbook, **rules):
    """The crew, and a first trick as the seats and their cards."""
    event = make_event(logbook, **rules)
    at_desk(table, event, "load")
    crew = EventCrew(table, event.setup(min(event.deals), event.order[0]))
    crew.sit_down()
    crew.deal()
    take, *plays = crew.winning_actions()
    crew.act(take)
    table.wait(600)
    return event, crew, [(seat, cards.name(card)) for seat, _, card, _ in plays[:4]]


def another_card(crew, seat, card):
    return next(name for name in map(cards.name, crew.setup.hands[seat]) if name != card)


def given_up(table, event, logbook):
    table.gather()
    table.keys.menu("Give up")
    table.keys.right()
    table.keys.right()
    at_desk(table, event)
    return game.to_record(logbook.latest(1)[0].body)


def test_without_undo_an_early_card_is_logged_and_a_swap_is_not_allowed(table, logbook):
    event, crew, [(leader, lead), (second, follow), (third, _), _] = at_the_first_lead(
        table, logbook
    )
    table.seat(leader).lay(lead)
    table.seat(leader).lift(lead)
    table.seat(leader).lay(other := another_card(crew, leader, lead))
    assert table.screen.shows("too late to swap") and not table.screen.shows("Allow")
    table.seat(leader).lift(other)
    table.seat(second).lay(follow)
    assert turn(table) == []
    table.seat(leader).place.put(lead)
    table.wait(500)
    assert turn(table) == [third]
    logged = given_up(table, event, logbook)
    assert [action[2] for action in logged["actions"][1:-1]] == [lead, other, follow]
    assert game.judge(logged)["refused"] == [[2, "not_your_turn"]]


def test_a_card_that_waited_for_its_turn_is_logged_as_early(table, logbook):
    event, _, [(leader, lead), (second, follow), *_] = at_the_first_lead(table, logbook)
    table.seat(second).lay(follow)
    table.seat(leader).lay(lead)
    table.wait(200)
    logged = given_up(table, event, logbook)
    assert [action[2] for action in logged["actions"][1:-1]] == [follow, lead, follow]


def test_a_crew_cannot_finish_by_hand_or_start_over(table, logbook):
    at_the_first_lead(table, logbook)
    table.keys.left()
    seen = ""
    for _ in range(12):
        seen += table.screen.text
        table.keys.middle()
    assert "Give up" in seen
    assert not any(item in seen for item in ("by hand", "Misdeal", "Crew and seats"))


@pytest.mark.parametrize("profile", ["box", "table"])
def test_a_card_on_the_wrong_pile_is_named_so_and_the_deal_is_mended(make_table, logbook, profile):
    table = make_table(profile)
    _, crew, [(leader, lead), (second, follow), (third, _), _] = at_the_first_lead(table, logbook)
    table.seat(leader).lay(lead)
    table.seat(second).tap(another_card(crew, leader, lead))
    assert table.screen.shows("That card is not") and table.screen.shows("Mend the deal")
    table.keys.menu("Mend the deal")
    assert table.screen.shows("shuffle")
    table.keys.right()
    crew.follow_the_lights(but=[lead])
    assert tap_to_deal(table, lead) is None
    table.keys.right()
    table.wait(600)
    assert turn(table) == [second]
    table.seat(second).lay(follow)
    assert turn(table) == [third]
