import errno

import pytest

from crewtable.sim.clock import Clock
from probe import VERSION, Rc522Probe, make_board


@pytest.fixture
def board():
    return make_board()


def reads(board, pin):
    return {board.pin_read(pin) for _ in range(40)}


def test_events_fire_at_their_own_times_and_in_order():
    clock, fired = Clock(), []
    for name, time_us in [("late", 70), ("first", 30), ("second", 30), ("never", 101)]:
        clock.at(time_us, lambda name=name: fired.append((name, clock.now_us)))
    clock.advance(100)
    assert fired == [("first", 30), ("second", 30), ("late", 70)]
    assert (clock.now_us, clock.next_event_us) == (100, 101)


def test_time_never_runs_backwards():
    clock, fired = Clock(), []
    clock.advance(50)
    clock.at(10, lambda: fired.append(clock.now_us))
    clock.at(55, lambda: clock.advance(100))
    clock.advance(10)
    assert (fired, clock.now_us) == ([50], 155)


@pytest.mark.parametrize(
    ("action", "cost_us"),
    [
        (lambda board: Rc522Probe(board).read(VERSION), 4 + 92 + 16 + 4),
        (lambda board: board.spi_write(bytes(2)), 65 + 16),
        (lambda board: board.pin_read(32), 4),
        (lambda board: board.bitstream(2, bytes(75)), 306 + 750),
        (lambda board: board.i2c_write(0x3C, b"\x40" + bytes(128)), 153 + 2930),
    ],
)
def test_calls_cost_their_modelled_time(board, action, cost_us):
    board.i2c_init(22, 21, 400_000)
    start_us = board.clock.now_us
    action(board)
    assert board.clock.now_us - start_us == pytest.approx(cost_us)


@pytest.mark.parametrize(
    ("pin", "message"), [(24, "invalid pin"), (40, "invalid pin"), (34, "can only be input")]
)
def test_pins_that_cannot_be_outputs(board, pin, message):
    with pytest.raises(ValueError, match=message):
        board.pin_init(pin, "out", None, None)


def test_a_button_floats_until_it_has_a_pull_up(board):
    assert reads(board, 16) == {0, 1}
    board.pin_init(16, "in", "up", None)
    assert reads(board, 16) == {1}
    board.menu_buttons[0].press()
    assert reads(board, 16) == {0}


def test_a_button_bounces_and_settles(board):
    board.seat_buttons[2].press(bounce_us=3000)
    assert reads(board, 34) == {0, 1}
    board.clock.advance(3000)
    assert reads(board, 34) == {0}


@pytest.mark.parametrize(
    "mistake",
    [
        lambda board: board.spi_init(18, 19, 23, 1_000_000, 0, 0, False),
        lambda board: board.spi_init(22, 23, 19, 1_000_000, 0, 0, False),
        lambda board: board.spi_init(18, 23, 19, 1_000_000, 0, 1, False),
        lambda board: board.spi_init(18, 23, 19, 1_000_000, 0, 0, True),
        lambda board: board.i2c_init(18, 19, 400_000),
        lambda board: board.pin_init(18, "out", None, None),
        lambda board: board.pin_init(13, "in", None, None),
    ],
)
def test_a_mistake_in_setting_up_spi_shows(board, mistake):
    reader = Rc522Probe(board)
    assert reader.read(VERSION) == 0x92
    mistake(board)
    assert {reader.read(VERSION) for _ in range(5)} != {0x92}


def test_a_cs_pin_made_an_output_without_a_value_starts_low(board):
    board.reset_mcu()
    board.pin_init(14, "out", None, None)
    assert [cable.selected for cable in board.spi.cables[:3]] == [False, True, False]


def test_leds_show_by_seat_once_the_write_has_ended(board):
    ended = []
    board.leds.on_write.append(lambda: ended.append(board.clock.now_us))
    board.bitstream(2, b"\xff" * 75)  # not an output yet
    board.pin_init(2, "out", None, 0)
    board.bitstream(2, bytes(27) + b"\x01\x02\x03")
    assert ended == [board.clock.now_us]
    assert board.leds.seat(1)["turn"] == (2, 1, 3)
    board.bitstream(2, bytes(3))
    assert [colour for colour in board.leds.colours if any(colour)] == [(2, 1, 3)]


def test_the_piezo_sounds_while_its_pin_swings(board):
    heard = []
    board.piezo.on_change.append(lambda: heard.append(board.piezo.hz))
    for pin, hz, duty in [(15, 440, 32768), (12, 100, 32768), (15, 440, 0), (15, 880, 1000)]:
        board.pwm(pin, hz, duty)
    board.reset_mcu()
    assert heard == [440, 0, 880, 0]


def test_only_a_power_cycle_resets_the_other_chips(board):
    Rc522Probe(board).start()
    board.pin_init(2, "out", None, 0)
    board.bitstream(2, b"\x09\x09\x09")
    board.reset_mcu()
    assert (board.fields_on, board.leds.colours[0]) == (1, (9, 9, 9))
    assert Rc522Probe(board).read(VERSION) == 0xFF
    board.power_cycle()
    assert (board.fields_on, board.leds.colours[0]) == (0, (0, 0, 0))


def test_the_screen_answers_only_at_its_address_on_its_pins(board):
    board.i2c_init(22, 21, 400_000)
    assert board.i2c_scan() == [0x3C]
    board.i2c_init(21, 22, 400_000)
    with pytest.raises(OSError) as raised:
        board.i2c_write(0x3C, b"\0\xaf")
    assert raised.value.errno == errno.ENODEV
