import pytest

from crewtable.sim.parts import faults
from crewtable.sim.parts.pn532 import framed
from crewtable.sim.parts.tags import Ntag213
from probe import OTHER_UID, UID, Probe, make_board

ACK = bytes.fromhex("0000FF00FF00")
GET_VERSION = bytes.fromhex("0000FF02FED4022A00")
SAM_NORMAL = bytes.fromhex("0000FF05FBD4140114010200")
ONE_RETRY = bytes.fromhex("0000FF06FAD43205FF0101F400")
LIST = bytes.fromhex("0000FF04FCD44A0100E100")
NOTHING = bytes.fromhex("0000FF03FDD54B00E000")
FOUND = bytes.fromhex("0000FF0FF1D54B01010044000704A3C6CAE261809900")


class Pn532Probe(Probe):
    def start(self, *tags):
        for tag in tags:
            self.pad.place(tag)
        self.cycle()
        self.clock.advance(2000)
        self.call(SAM_NORMAL)
        return self

    def ready(self):
        return self.cycle(2, 0) == b"\x01"

    def receive(self):
        for _ in range(100):
            if self.ready():
                data = self.cycle(3, *bytes(64))
                return data[: 7 + data[3]] if data[3] else data[:6]
            self.clock.advance(1000)
        return None

    def call(self, frame):
        self.cycle(1, *frame)
        assert self.receive() == ACK
        return self.receive()


@pytest.fixture
def chip():
    return Pn532Probe(make_board("pn532"))


def test_it_sleeps_through_a_frame_sent_at_once(chip):
    chip.cycle(1, *GET_VERSION)
    assert chip.receive() is None
    assert chip.call(GET_VERSION)[5:11] == bytes.fromhex("D503 32010607")


def test_listing_frames(chip):
    chip.start().call(ONE_RETRY)
    assert chip.call(LIST) == NOTHING
    chip.pad.place(Ntag213(UID))
    assert [chip.call(LIST) for _ in range(3)] == [FOUND] * 3


def test_without_retries_a_resting_card_is_missed_every_other_time(chip):
    chip.start(Ntag213(UID)).call(framed(bytes.fromhex("D43205FF0100")))
    assert [chip.call(LIST) for _ in range(4)] == [FOUND, NOTHING] * 2


def test_by_default_it_searches_until_a_card_comes(chip):
    assert chip.start().call(LIST) is None
    chip.pad.place(Ntag213(UID))
    assert chip.receive() == FOUND


def test_an_ack_from_the_host_aborts_and_a_nack_repeats(chip):
    version = chip.start().call(GET_VERSION)
    chip.call(LIST)
    chip.cycle(1, *ACK)
    chip.pad.place(Ntag213(UID))
    assert chip.receive() is None
    chip.cycle(1, *bytes.fromhex("0000FFFF0000"))
    assert chip.receive() == version


def test_two_cards_are_listed_whole(chip):
    reply = chip.start(Ntag213(UID), Ntag213(OTHER_UID)).call(framed(bytes.fromhex("D44A0200")))
    assert (reply[7], {reply[13:20], reply[25:32]}) == (2, {UID, OTHER_UID})


def test_a_released_card_is_found_again_only_in_a_new_field(chip):
    chip.start(Ntag213(UID)).call(ONE_RETRY)
    chip.call(LIST)
    chip.call(framed(bytes.fromhex("D45200")))
    assert chip.call(LIST) == NOTHING
    chip.call(framed(bytes.fromhex("D4320100")))
    assert chip.board.fields_on == 0
    chip.clock.advance(5100)
    assert chip.call(LIST) == FOUND


def test_an_unknown_command_is_a_syntax_error(chip):
    assert chip.start().call(framed(b"\xd4\xff")) == bytes.fromhex("0000FF01FF7F8100")


@pytest.mark.parametrize("place", range(2, 8))
def test_a_damaged_frame_gets_no_answer(chip, place):
    frame = bytearray(GET_VERSION)
    frame[place] ^= 0x10
    chip.start().cycle(1, *frame)
    assert chip.receive() is None


def test_the_ack_takes_time(chip):
    faults.slow_ack(chip.start().board, 0, 4000)
    chip.cycle(1, *GET_VERSION)
    chip.clock.advance(4800)
    assert not chip.ready()
    chip.clock.advance(200)
    assert chip.ready()


def test_it_does_not_understand_msb_first(chip):
    chip.start().board.spi_init(18, 23, 19, 1_000_000, 0, 0, False)
    chip.cycle(1, *GET_VERSION)
    assert chip.receive() is None
