import pytest

from play import HANDS, begin_scan, filed, turn
from samples import records as vectors


def scan(table, seat, cards):
    for card in cards:
        assert table.seat(seat).tap(card)


def logged_hands(table, logbook):
    table.keys.menu("Give up")
    table.keys.right()
    return [sorted(hand) for hand in filed(table, logbook)["hands"]]


def test_all_scan_at_once_at_three_cards_a_second(table):
    begin_scan(table)
    for cards in zip(*HANDS, strict=True):
        for seat, card in enumerate(cards):
            table.seat(seat).place.put(card)
        table.wait(150)
        table.gather()
        table.wait(180)
    assert table.screen.shows("Turn up task 1")


@pytest.mark.parametrize("profile", ["table", "box"])
def test_a_card_read_twice_counts_once(make_table, logbook, profile):
    table = make_table(profile)
    begin_scan(table)
    scan(table, 0, [*HANDS[0], HANDS[0][-1]])
    assert table.screen.shows("1:10 2:0")
    for seat in (1, 2, 3):
        scan(table, seat, HANDS[seat])
    assert logged_hands(table, logbook) == [sorted(hand) for hand in HANDS]


def test_a_missed_card_shows_in_the_count_and_a_second_pass_mends_it(table, logbook):
    begin_scan(table)
    for seat, hand in enumerate(HANDS):
        scan(table, seat, hand[seat == 2 :])
    assert table.screen.shows("1:10 2:10 3:9 4:10")
    assert turn(table) == [2]
    scan(table, 2, HANDS[2][:1])
    assert logged_hands(table, logbook) == [sorted(hand) for hand in HANDS]


def test_a_card_read_at_the_wrong_seat_moves_to_the_last_one_that_read_it(table, logbook):
    begin_scan(table)
    scan(table, 1, HANDS[1])
    scan(table, 0, [*HANDS[0], HANDS[1][0]])
    scan(table, 2, HANDS[2])
    scan(table, 3, HANDS[3])
    assert table.screen.shows("Uneven")
    scan(table, 1, HANDS[1][:1])
    assert logged_hands(table, logbook) == [sorted(hand) for hand in HANDS]


def test_on_the_box_a_card_missed_early_is_mended_by_button(make_table, logbook):
    box = make_table("box")
    begin_scan(box)
    scan(box, 0, HANDS[0][1:] + HANDS[1][:1])
    box.seat(1).press()
    scan(box, 1, HANDS[1])
    box.seat(0).press()
    scan(box, 0, HANDS[0][:1])
    for seat in (2, 3):
        scan(box, seat, HANDS[seat])
    assert logged_hands(box, logbook) == [sorted(hand) for hand in HANDS]


def test_jarvis_is_dealt_row_by_row_without_rocket_4(table):
    begin_scan(table, next(r for r in vectors("wins") if r["players"] == 2))
    assert table.screen.shows("face-DOWN card 1 of 7")
    table.centre.tap("R4")
    assert table.screen.shows("never gets Rocket 4")
    for card in HANDS[2][:7]:
        table.centre.tap(card)
    assert table.screen.shows("face-UP card 1 of 7")
    table.keys.middle()
    assert table.screen.shows("face-DOWN card 7 of 7")


def test_jarvis_button_does_not_start_its_finished_deal_again(table):
    made = next(r for r in vectors("wins") if r["players"] == 2)
    begin_scan(table, made)
    for card in made["hands"][made["jarvis"]]:
        table.centre.tap(card)
    table.seat(made["jarvis"]).press()
    assert table.screen.shows("Add Rocket 4")
