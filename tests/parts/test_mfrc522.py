import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crewtable.sim.parts.air import with_crc
from crewtable.sim.parts.tags import Ntag213
from probe import (
    ATQA,
    COMMAND,
    CONTROL,
    CRC_ERR,
    DIV_IRQ,
    ERROR,
    FIFO,
    FRAMING,
    IDLE_IRQ,
    IRQ,
    LEVEL,
    OTHER_UID,
    RELOAD,
    RX_IRQ,
    STATUS2,
    TIMER_IRQ,
    TX_ASK,
    TX_CONTROL,
    TX_IRQ,
    UID,
    VERSION,
    Answer,
    Rc522Probe,
    instant_board,
    make_board,
)


@pytest.fixture
def chip():
    return Rc522Probe(instant_board())


def test_reset_values_in_one_mixed_burst(chip):
    registers = bytes.fromhex("01 02 04 06 07 0B 0C 11 14 15 17 21 24 26 27 37")
    assert chip.burst(*registers) == bytes.fromhex(
        "20 80 14 00 21 08 10 3F 80 00 84 FF 26 48 88 92"
    )


def test_the_first_byte_of_a_read_is_junk():
    board = make_board()
    first_bytes = set()
    for _ in range(10):
        board.pin_write(13, 0)
        first_bytes.add(board.spi_transfer(b"\xee\0")[0])
        board.pin_write(13, 1)
    assert len(first_bytes) > 5


def test_a_cs_cycle_may_span_calls(chip):
    chip.board.pin_write(chip.cs, 0)
    chip.board.spi_transfer(b"\xee")
    assert chip.board.spi_transfer(b"\0") == b"\x92"


def test_a_write_burst_stays_in_one_register(chip):
    chip.write(0x2C, 1, 2)
    assert chip.burst(0x2C, 0x2D) == b"\x02\x00"


def test_reserved_and_read_only_bits_ignore_writes(chip):
    for register in (TX_ASK, ERROR, VERSION, FRAMING):
        chip.write(register, 0xFF)
    assert chip.burst(TX_ASK, ERROR, VERSION, FRAMING) == b"\x40\x00\x92\x77"


def test_flags_are_set_and_cleared_by_mask_but_lo_alert_holds(chip):
    chip.write(IRQ, 0x7F)
    assert chip.read(IRQ) == 0x04
    chip.write(IRQ, 0xA1)
    chip.write(IRQ, 0x01)
    assert chip.read(IRQ) == 0x24


def test_an_overflow_lasts_until_the_fifo_is_flushed(chip):
    chip.write(FIFO, *range(65))
    chip.write(COMMAND, 0)
    assert chip.burst(ERROR, LEVEL, FIFO, FIFO, LEVEL) == bytes([0x10, 64, 0, 1, 62])
    chip.write(LEVEL, 0x80)
    assert chip.burst(ERROR, LEVEL) == b"\0\0"


def test_the_crc_coprocessor_keeps_running(chip):
    chip.write(0x11, 0x3D)
    chip.write(FIFO, *b"1234")
    chip.write(COMMAND, 3)
    chip.write(FIFO, *b"56789")
    assert chip.burst(DIV_IRQ, 0x22, 0x21, COMMAND, LEVEL) == bytes.fromhex("04 05 BF 03 00")


def test_automatic_crc_is_added_checked_and_stripped(chip):
    chip.start(Ntag213(UID)).reqa()
    chip.write(0x13, 0x80)
    assert chip.ask([0x93, 0x20]).error == CRC_ERR
    chip.write(0x12, 0x80)
    assert chip.ask(bytes.fromhex("93708804A3C6E9")) == Answer(b"\x04")


@pytest.mark.parametrize(("command", "raised"), [(0x0, 0), (0x5, IDLE_IRQ), (0x2, IDLE_IRQ)])
def test_idle_is_flagged_only_when_a_command_ends_by_itself(chip, command, raised):
    chip.write(IRQ, 0x7F)
    chip.write(COMMAND, command)
    assert (chip.read(IRQ) & IDLE_IRQ, chip.read(COMMAND)) == (raised, 0)


def test_transmit_ends_by_itself(chip):
    chip.start().write(IRQ, 0x7F)
    chip.write(FIFO, *with_crc(b"\x50\0"))
    chip.write(COMMAND, 4)
    assert chip.time_until(IDLE_IRQ) == pytest.approx(368, abs=3)


def test_transceive_waits_for_start_send_never_ends_and_fires_again(chip):
    chip.start(Ntag213(UID)).write(IRQ, 0x7F)
    chip.write(FIFO, 0x26)
    chip.write(COMMAND, 0x0C)
    chip.clock.advance(2000)
    assert chip.burst(STATUS2, LEVEL) == b"\x01\x01"
    chip.write(FRAMING, 0x87)
    assert chip.answer() == Answer(ATQA)
    assert (chip.read(IRQ) & IDLE_IRQ, chip.read(COMMAND)) == (0, 0x0C)
    chip.write(IRQ, 0x7F)
    chip.write(FIFO, 0x93, 0x20)
    chip.write(FRAMING, 0x80)
    assert chip.answer().data[1:4] == UID[:3]


def test_after_a_timeout_the_receiver_still_waits(chip):
    assert chip.start().reqa() is None
    chip.write(IRQ, 0x7F)
    chip.write(FIFO, 0x26)
    chip.write(FRAMING, 0x87)
    chip.clock.advance(2000)
    assert chip.burst(STATUS2, ERROR) == b"\x05\x80"
    assert not chip.read(IRQ) & TX_IRQ


def test_a_request_and_its_answer_take_their_air_time(chip):
    chip.start(Ntag213(UID)).send(b"\x26", 7)
    assert chip.time_until(TX_IRQ) == pytest.approx(94, abs=3)
    assert chip.time_until(RX_IRQ) == pytest.approx(70 + 189, abs=3)


def test_a_whole_selection_takes_about_its_air_time(chip):
    start_us = chip.start(Ntag213(UID)).clock.now_us
    chip.reqa()
    chip.select()
    assert 4300 < chip.clock.now_us - start_us < 4500


def test_bytes_arrive_as_air_time_passes_and_the_timer_has_stopped(chip):
    chip.start(Ntag213(UID)).reqa()
    chip.send(with_crc(b"\x30\0"))
    chip.time_until(TX_IRQ)
    chip.clock.advance(70 + 900)
    assert chip.burst(STATUS2, LEVEL) == bytes([6, 10])
    assert chip.time_until(RX_IRQ | TIMER_IRQ) == pytest.approx(1548 - 900, abs=6)
    assert chip.read(IRQ) & (RX_IRQ | TIMER_IRQ) == RX_IRQ


def test_reading_the_fifo_while_sending_steals_from_the_frame(chip):
    chip.start(Ntag213(UID)).reqa()
    chip.send(with_crc(b"\x30\0"))
    chip.read(FIFO)
    assert chip.answer() is None


@pytest.mark.parametrize(
    ("mode", "prescaler", "reload", "timeout_us"), [(0x80, 0xA9, 19, 500), (0x8D, 0x3E, 30, 15_502)]
)
def test_the_timer_starts_when_sending_ends(chip, mode, prescaler, reload, timeout_us):
    chip.start()
    for register, value in {0x2A: mode, 0x2B: prescaler, RELOAD: reload}.items():
        chip.write(register, value)
    chip.send(b"\x26", 7)
    chip.time_until(TX_IRQ)
    assert chip.time_until(TIMER_IRQ) == pytest.approx(timeout_us, abs=3)


def test_a_timeout_does_not_stop_a_late_reply(chip):
    chip.start(Ntag213(UID)).write(RELOAD, 1)
    assert chip.reqa() is None
    chip.time_until(RX_IRQ)
    assert chip.answer() == Answer(ATQA)


def test_the_host_can_run_the_timer(chip):
    chip.start().write(CONTROL, 0x40)
    chip.clock.advance(260)
    chip.write(CONTROL, 0x80)
    chip.clock.advance(1000)
    assert (chip.read(0x2F), chip.read(IRQ) & TIMER_IRQ) == (9, 0)


def test_the_prescaler_can_be_even(chip):
    chip.start().write(0x19, 0x5D)
    chip.write(0x2B, 0)
    chip.write(0x2C, 0x10)
    chip.write(CONTROL, 0x40)
    assert chip.time_until(TIMER_IRQ) == pytest.approx(2 * 0x1014 / 13.56, abs=3)


def test_a_restarting_timer_fires_again(chip):
    chip.start().write(0x2A, 0x10)
    chip.write(CONTROL, 0x40)
    chip.clock.advance(1_000_100)
    chip.write(IRQ, 0x7F)
    assert chip.time_until(TIMER_IRQ) == pytest.approx(400, abs=6)


@pytest.mark.parametrize(
    ("register", "value"),
    [
        (TX_ASK, 0),
        (TX_CONTROL, 0x03),
        (TX_CONTROL, 0x81),
        (0x12, 0x10),
        (0x13, 0x10),
        (0x17, 0x90),
        (0x1D, 0x10),
    ],
)
def test_tags_are_not_heard_with_a_wrong_setting(chip, register, value):
    chip.start(Ntag213(UID)).write(register, value)
    assert chip.reqa() is None


def test_nothing_is_sent_until_the_field_is_on(chip):
    chip.start().write(TX_CONTROL, 0x80)
    chip.send(b"\x26", 7)
    chip.clock.advance(5000)
    assert (chip.read(STATUS2), chip.read(IRQ) & (TX_IRQ | TIMER_IRQ)) == (2, 0)
    chip.write(TX_CONTROL, 0x83)
    assert chip.time_until(TX_IRQ) == pytest.approx(94, abs=3)


def test_a_soft_reset_turns_the_field_off_and_loses_writes_for_a_while(chip):
    chip.start().write(COMMAND, 0x0F)
    chip.write(RELOAD, 7)
    assert chip.burst(COMMAND, RELOAD, TX_CONTROL) == b"\x30\x00\x80"
    assert chip.board.fields_on == 0
    chip.clock.advance(1000)
    chip.write(RELOAD, 7)
    assert chip.burst(COMMAND, RELOAD) == b"\x20\x07"


def test_power_down_turns_the_field_off(chip):
    chip.start().write(COMMAND, 0x10)
    assert chip.board.fields_on == 0


def test_the_reset_line_resets_every_reader():
    board = make_board()
    readers = [Rc522Probe(board, pad).start() for pad in range(3)]
    board.pin_init(4, "out", None, 0)
    assert readers[0].read(VERSION) == 0
    board.pin_write(4, 1)
    assert [reader.read(TX_CONTROL) for reader in readers] == [0x80] * 3
    assert (board.fields_on, board.most_fields_on) == (0, 3)


register = st.sampled_from([COMMAND, FIFO, FRAMING, TX_CONTROL]) | st.integers(0, 63)
step = st.tuples(register, st.binary(max_size=4), st.integers(0, 400), st.integers(0, 3))


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.lists(step, max_size=30))
def test_whatever_was_written_a_reset_makes_it_work_again(steps):
    chip = Rc522Probe(make_board()).start(Ntag213(UID))
    for register, data, wait_us, then in steps:
        chip.write(register, *data)
        chip.clock.advance(wait_us)
        if then == 1:
            chip.send(b"\x52", 7)
        elif then == 2:
            chip.pad.clear()
            chip.pad.place(Ntag213(UID, power_up_us=0))
        assert chip.read(LEVEL) <= 64
    chip.clock.advance(1000)
    chip.write(COMMAND, 0x0F)
    chip.pad.clear()
    chip.clock.advance(1000)
    chip.start(Ntag213(OTHER_UID)).reqa()
    assert chip.select() == OTHER_UID
