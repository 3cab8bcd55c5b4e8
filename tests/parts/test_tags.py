import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crewtable.sim.parts import faults
from crewtable.sim.parts.air import HLTA, REQA, Frame, with_crc
from crewtable.sim.parts.tags import CloneNtag, MifareClassic, Ntag213, Phone, State, Tag
from probe import (
    ATQA,
    CLASSIC_UID,
    COLL,
    COLL_ERR,
    OTHER_UID,
    PARITY_ERR,
    TX_CONTROL,
    UID,
    Answer,
    Rc522Probe,
    instant_board,
    make_board,
)

seeded = settings(max_examples=40, derandomize=True, deadline=None, database=None)


def reader_with(*tags):
    return Rc522Probe(make_board()).start(*tags)


@pytest.mark.parametrize(
    ("data", "crc"),
    [
        (b"123456789".hex(), "05BF"),
        ("0000", "A01E"),
        ("1234", "26CF"),
        ("5000", "57CD"),
        ("3000", "02A8"),
    ],
)
def test_crc_vectors(data, crc):
    assert with_crc(bytes.fromhex(data)) == bytes.fromhex(data + crc)


def test_air_times_match_the_ntag_data_sheet():
    assert round(REQA.reader_us) == 94
    assert round(HLTA.reader_us) == 368
    assert round(Frame.of(bytes(18)).tag_us) == 1548


def test_a_seven_byte_uid_is_selected_frame_by_frame():
    reader = reader_with(Ntag213(UID))
    assert reader.reqa() == Answer(ATQA)
    for sent, heard in [
        ("9320", "8804A3C6E9"),
        ("93708804A3C6E9037F", "04DA17"),
        ("9520", "CAE26180C9"),
        ("9570CAE26180C9E283", "00FE51"),
    ]:
        assert reader.ask(bytes.fromhex(sent)) == Answer(bytes.fromhex(heard))
    assert reader.command(0x60).data[:8] == bytes.fromhex("0004040201000F03")


@seeded
@given(st.sampled_from([4, 7, 10]).flatmap(lambda size: st.binary(min_size=size, max_size=size)))
def test_any_uid_reads_back(uid):
    reader = reader_with(Tag(uid))
    reader.reqa()
    assert reader.select() == uid


def test_a_uid_of_the_wrong_size_is_refused():
    with pytest.raises(ValueError, match="7 bytes, not 4"):
        Ntag213(CLASSIC_UID)


def test_a_resting_tag_answers_every_other_request():
    reader = reader_with(MifareClassic(CLASSIC_UID))
    assert [reader.wupa() for _ in range(4)] == [Answer(b"\x04\x00"), None] * 2


def test_a_halted_tag_wakes_only_to_wupa_and_falls_back_to_halt():
    tag = Ntag213(UID)
    reader = reader_with(tag)
    reader.reqa()
    reader.select()
    assert reader.command(0x50, 0) is None
    assert reader.reqa() is None
    assert reader.wupa() == Answer(ATQA)
    assert reader.reqa() is None
    assert tag.state is State.HALT


@pytest.mark.parametrize(
    "frame", [HLTA.data, with_crc(bytes.fromhex("937088041122BF")), b"\x95\x20"]
)
def test_an_unexpected_frame_sends_a_ready_tag_to_idle(frame):
    tag = Ntag213(UID)
    reader = reader_with(tag)
    reader.reqa()
    assert reader.ask(frame) is None
    assert tag.state is State.IDLE


def test_page_0_can_be_read_straight_after_the_request():
    tag = Ntag213(UID)
    reader = reader_with(tag)
    reader.reqa()
    assert reader.command(0x30, 0).data[:9] == bytes.fromhex("04A3C6E9CAE26180C9")
    assert tag.state is State.ACTIVE
    assert reader.command(0x30, 44).data[4:7] == UID[:3]
    assert reader.command(0x30, 45) == Answer(b"\0", last_bits=4)


@pytest.mark.parametrize(
    ("tag", "page"), [(CloneNtag(UID), 0), (MifareClassic(CLASSIC_UID), 0), (Ntag213(UID), 1)]
)
def test_no_other_read_works_before_selection(tag, page):
    reader = reader_with(tag)
    reader.reqa()
    assert reader.command(0x30, page) is None
    assert reader.reqa()


def cycle_field(reader, off_us):
    reader.write(TX_CONTROL, 0x80)
    reader.clock.advance(off_us)
    reader.write(TX_CONTROL, 0x83)
    reader.clock.advance(5000)


def test_a_phone_has_a_new_uid_in_each_field():
    reader = reader_with(Phone())
    uids = set()
    for _ in range(5):
        reader.reqa()
        uids.add(reader.select())
        cycle_field(reader, 5100)
    assert [uid[0] for uid in uids] == [0x08] * 5


@pytest.mark.parametrize(("off_us", "outcomes"), [(5100, {True}), (2000, {True, False})])
def test_only_a_long_gap_in_the_field_surely_resets_a_tag(off_us, outcomes):
    tag = Ntag213(UID)
    reader = reader_with(tag)
    was_reset = set()
    for _ in range(30):
        tag.state = State.HALT
        cycle_field(reader, off_us)
        was_reset.add(tag.state is State.IDLE)
    assert was_reset == outcomes


@pytest.mark.parametrize(
    ("own_us", "wait_us", "answers"),
    [(None, 950, False), (None, 1000, True), (5000, 4900, False), (5000, 5000, True)],
)
def test_a_tag_needs_time_to_power_up(own_us, wait_us, answers):
    reader = Rc522Probe(instant_board()).start()
    reader.pad.place(Ntag213(UID, power_up_us=own_us))
    reader.clock.advance(wait_us)
    assert bool(reader.reqa()) == answers


def test_a_tag_that_leaves_in_mid_frame_gives_the_start_of_its_reply():
    lengths = set()
    for leaves_us in range(0, 2100, 50):
        tag = Ntag213(UID)
        reader = reader_with(tag)
        reader.reqa()
        reader.send(with_crc(b"\x30\x00"))
        reader.clock.at(reader.clock.now_us + leaves_us, reader.pad.clear)
        data = answer.data if (answer := reader.answer()) else b""
        assert with_crc(tag.memory[:16]).startswith(data[:-1])
        lengths.add(len(data))
    assert lengths == set(range(19))


def test_a_tag_lies_on_one_pad_at_a_time():
    board, tag = make_board(), Ntag213(UID)
    board.pads[0].place(tag)
    board.pads[1].place(tag)
    assert (board.pads[0].tags, board.pads[1].tags) == ((), (tag,))
    assert Rc522Probe(board, 0).start().reqa() is None


@pytest.mark.parametrize(
    ("stacking", "uids"),
    [("bottom", {UID}), ("top", {OTHER_UID}), ("one", {UID, OTHER_UID}), ("none", {None})],
)
def test_stacked_tags_can_mask_each_other(stacking, uids):
    reader = reader_with()
    reader.pad.stacking = stacking
    seen = set()
    for _ in range(12):
        reader.pad.clear()
        reader.start(Ntag213(UID), Ntag213(OTHER_UID))
        seen.add(reader.reqa() and reader.select())
    assert seen == uids
    reader.pad.remove(reader.pad.tags[1])
    cycle_field(reader, 5100)
    assert reader.reqa()


def two_cards_differing_at(bit):
    reader = reader_with(Tag(bytes(4)), Tag((1 << bit).to_bytes(4, "little")))
    assert reader.reqa().error == 0
    return reader


@pytest.mark.parametrize("bit", range(32))
def test_anticollision_singles_out_a_card_at_every_bit(bit):
    reader = two_cards_differing_at(bit)
    assert reader.ask([0x93, 0x20]).error == COLL_ERR
    assert reader.read(COLL) & 0x3F == (bit + 1) % 32
    whole, extra = divmod(bit + 1, 8)
    prefix = Frame(1 << bit, bit + 1).data
    rest = reader.ask([0x93, (2 + whole) << 4 | extra, *prefix], extra << 4 | extra)
    assert rest == Answer(bytes(4 - whole) + bytes([1 << bit % 8]))
    assert reader.read(COLL) & 0x20


@pytest.mark.parametrize(("origin", "position"), [("fifo", 13), ("received", 10), ("level", 21)])
def test_the_readings_of_the_collision_position(origin, position):
    reader = two_cards_differing_at(20)
    faults.collision_quirk(reader.board, 0, origin, parity_error=True)
    assert reader.ask([0x93, 0x33, 0, 0], 0x33).error == COLL_ERR | PARITY_ERR
    assert reader.read(COLL) & 0x3F == position


def test_bits_after_a_collision_can_be_cleared():
    reader = reader_with(Tag(b"\x11\xff\xff\xff"), Tag(b"\x13\xff\xff\xff"))
    reader.write(COLL, 0)
    reader.reqa()
    assert reader.ask([0x93, 0x20]).data == b"\x03\0\0\0\0"


def test_a_split_byte_needs_rx_align():
    reader = two_cards_differing_at(2)
    assert reader.ask([0x93, 0x23, 0x04], 0x03).error == PARITY_ERR


@pytest.mark.parametrize(("kind", "state"), [(Ntag213, State.READY1), (CloneNtag, State.IDLE)])
def test_chips_differ_when_passed_over(kind, state):
    tag = kind(UID)
    reader = reader_with(tag)
    reader.reqa()
    assert reader.ask([0x93, 0x30, 0x77]) is None
    assert tag.state is state
