import errno

import pytest

from crewtable.sim.parts import faults
from crewtable.sim.parts.tags import Ntag213
from probe import (
    ATQA,
    COMMAND,
    PARITY_ERR,
    RELOAD,
    TX_CONTROL,
    UID,
    VERSION,
    Answer,
    Rc522Probe,
    make_board,
)


@pytest.fixture
def board():
    return make_board()


def versions(board):
    return bytes(Rc522Probe(board, pad).read(VERSION) for pad in range(3)).hex(" ")


@pytest.mark.parametrize(
    ("fault", "arguments", "seen"),
    [
        (faults.reader_missing, (1,), "92 ff 92"),
        (faults.reader_missing, (1, 0x00), "92 00 92"),
        (faults.clone_chip, (1, 0xB2), "92 b2 92"),
        (faults.wire_broken, ("sck", 1), "92 00 92"),
        (faults.wire_broken, ("mosi", 1), "92 00 92"),
        (faults.wire_broken, ("miso", 1), "92 ff 92"),
        (faults.wire_broken, ("cs", 1), "92 ff 92"),
        (faults.wire_broken, ("miso",), "ff ff ff"),
        (faults.miso_held, (1, 0), "00 92 00"),
        (faults.miso_held, (1, 1), "ff 92 ff"),
    ],
)
def test_faults_that_show_in_the_version(board, fault, arguments, seen):
    mend = fault(board, *arguments)
    assert versions(board) == seen
    mend()
    assert versions(board) == "92 92 92"


def test_a_reader_that_is_plugged_in_again_has_lost_its_settings(board):
    reader = Rc522Probe(board).start()
    mend = faults.reader_missing(board, 0)
    assert board.fields_on == 0
    mend()
    assert reader.read(TX_CONTROL) == 0x80


def test_a_brown_out_deafens_a_reader_that_still_gives_its_version(board):
    reader = Rc522Probe(board).start()
    faults.brown_out(board, 0)
    assert (reader.burst(VERSION, TX_CONTROL), board.fields_on) == (b"\x92\x80", 0)


def test_a_slow_chip_loses_writes_while_it_claims_to_be_awake(board):
    reader = Rc522Probe(board)
    faults.slow_reset(board, 0, 5000)
    reader.write(COMMAND, 0x0F)
    for kept in (0, 7):
        board.clock.advance(4000)
        reader.write(RELOAD, 7)
        assert reader.burst(COMMAND, RELOAD) == bytes([0x20, kept])


def test_a_reader_without_its_reset_wire_keeps_its_settings(board):
    readers = [Rc522Probe(board, pad).start() for pad in range(2)]
    faults.wire_broken(board, "rst", 1)
    board.pin_init(4, "out", None, 0)
    board.pin_write(4, 1)
    assert [reader.read(TX_CONTROL) for reader in readers] == [0x80, 0x83]


def test_bridged_cs_wires_write_to_both_readers(board):
    faults.cs_bridged(board, 0, 1)
    Rc522Probe(board, 0).write(RELOAD, 7)
    assert [Rc522Probe(board, pad).read(RELOAD) for pad in range(3)] == [7, 7, 0]


def test_a_cs_stuck_low_spoils_the_bus(board):
    faults.cs_stuck_low(board, 1)
    Rc522Probe(board, 0).write(RELOAD, 7)
    assert versions(board) == "00 00 00"


def test_a_cs_line_without_its_pull_up_selects_until_it_is_driven(board):
    faults.pull_up_missing(board, 14)
    assert not board.spi.cables[1].selected
    board.reset_mcu()
    assert board.spi.cables[1].selected


def test_swapped_cs_wires_show_a_card_at_the_other_pad(board):
    faults.cs_swapped(board, 0, 1)
    board.pads[0].place(Ntag213(UID))
    assert [bool(Rc522Probe(board, pad).start().reqa()) for pad in range(2)] == [False, True]


@pytest.mark.parametrize(("hz", "clean"), [(2_000_000, True), (4_000_000, False)])
def test_a_long_cable_limits_the_clock(hz, clean):
    board = make_board(hz=hz)
    faults.long_cable(board, 0, 2_000_000)
    assert (set(Rc522Probe(board, 0).burst(*[VERSION] * 60)) == {0x92}) == clean
    assert set(Rc522Probe(board, 1).burst(*[VERSION] * 60)) == {0x92}


def poll(reader, times=40):
    return [reader.wupa() or reader.wupa() for _ in range(times)]


def noisy_polls(seed, **chances):
    board = make_board(seed=seed)
    faults.noise(board, 0, **chances)
    return poll(Rc522Probe(board).start(Ntag213(UID)))


def test_garbled_replies_sometimes_slip_past_parity():
    answers = noisy_polls(0, garble=1)
    assert {answer.error for answer in answers} == {0, PARITY_ERR}
    assert ATQA not in {answer.data for answer in answers}


def test_drop_outs_follow_the_seed():
    assert set(noisy_polls(1, drop=0.3)) == {None, Answer(ATQA)}
    assert noisy_polls(1, drop=0.3) == noisy_polls(1, drop=0.3) != noisy_polls(2, drop=0.3)


def test_noise_can_sound_like_a_reply_on_an_empty_pad(board):
    mend = faults.noise(board, 0, phantom=1)
    reader = Rc522Probe(board).start()
    assert all(poll(reader))
    mend()
    assert not any(poll(reader))


def test_a_flickering_card_comes_and_goes(board):
    reader = Rc522Probe(board).start()
    take_away = faults.flicker(board, 0, Ntag213(UID))
    assert {None, Answer(ATQA)} <= set(poll(reader, 100))
    take_away()
    assert not any(poll(reader))


def test_crosstalk_needs_both_fields(board):
    faults.crosstalk(board, 0, 1)
    owner, neighbour = Rc522Probe(board, 0).start(Ntag213(UID)), Rc522Probe(board, 1).start()
    heard = {answer.data for answer in poll(neighbour) if answer}
    assert heard > {ATQA}
    owner.write(TX_CONTROL, 0x80)
    assert not any(poll(neighbour))


@pytest.mark.parametrize(
    ("fault", "code", "scan"),
    [
        (faults.screen_missing, errno.ENODEV, []),
        (faults.screen_at_address, errno.ENODEV, [0x3D]),
        (faults.screen_holds_bus, errno.ETIMEDOUT, []),
    ],
)
def test_screen_faults(board, fault, code, scan):
    board.i2c_init(22, 21, 400_000)
    mend = fault(board)
    with pytest.raises(OSError) as raised:
        board.i2c_write(0x3C, b"\0\xaf")
    assert (raised.value.errno, board.i2c_scan()) == (code, scan)
    mend()
    assert board.i2c_scan() == [0x3C]


def test_a_browned_out_screen_is_dark_but_answers(board):
    board.i2c_init(22, 21, 400_000)
    board.i2c_write(0x3C, b"\0\x8d\x14\xaf")
    faults.screen_brown_out(board)
    assert (board.oled.lit, board.i2c_scan()) == (False, [0x3C])


def test_led_and_piezo_faults(board):
    faults.led_wire_broken(board, after=1)
    faults.led_colour_order(board, "RGB")
    faults.piezo_missing(board)
    board.pin_init(2, "out", None, 0)
    board.bitstream(2, b"\1\2\3" * 25)
    board.pwm(15, 440, 32768)
    assert (board.leds.colours[:2], board.piezo.hz) == ([(1, 2, 3), (0, 0, 0)], 0)


@pytest.mark.parametrize(
    ("fault", "pins", "seen"),
    [
        (faults.button_stuck, (34,), [{0}, {0}]),
        (faults.button_open, (33,), [{1}, {1}]),
        (faults.buttons_swapped, (33, 34), [{1}, {0}]),
        (faults.pull_up_missing, (34,), [{0}, {0, 1}]),
    ],
)
def test_button_faults(board, fault, pins, seen):
    board.pin_init(34, "in", "up", None)  # which this pin does not have
    board.seat_buttons[1].press()
    fault(board, *pins)
    assert [{board.pin_read(pin) for _ in range(30)} for pin in (33, 34)] == seen


def test_a_fault_on_the_wrong_part_is_refused(board):
    with pytest.raises(ValueError, match="needs a Pn532"):
        faults.slow_ack(board, 0)
    with pytest.raises(ValueError, match="no button"):
        faults.button_stuck(board, 2)
