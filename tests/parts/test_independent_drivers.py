"""Drivers that other people wrote for real chips, run unchanged on the simulated ones."""

import contextlib
import importlib
import sys
from types import SimpleNamespace

import pytest

from crewtable.sim.parts.tags import CloneNtag, MifareClassic, Ntag213, Phone
from probe import CLASSIC_UID, OTHER_UID, UID, Probe, make_board

CS, RST = 13, 4


@pytest.fixture
def load(monkeypatch):
    """Imports a driver afresh, over stand-ins for the modules that it needs."""
    packages = set()

    def load(name, stand_ins):
        for module, stand_in in stand_ins.items():
            monkeypatch.setitem(sys.modules, module, stand_in)
        packages.add(name.partition(".")[0])
        return importlib.import_module(name)

    yield load
    for name in [name for name in sys.modules if name.partition(".")[0] in packages]:
        del sys.modules[name]


@pytest.fixture
def board():
    # These drivers configure the chip right after a soft reset, so the chips that they work on
    # are back within one SPI call. The simulator's default is harsher.
    return make_board(rc522_reset_us=37.74)


def raspberry_pi(board):
    def xfer2(data):
        return [0, *Probe(board).cycle(*data)]

    gpio = SimpleNamespace(
        BOARD=10,
        OUT="out",
        getmode=lambda: None,
        setmode=lambda mode: None,
        setup=board.pin_init,
        output=board.pin_write,
    )
    spidev = SimpleNamespace(SpiDev=lambda: SimpleNamespace(open=lambda *_: None, xfer2=xfer2))
    return {"RPi": SimpleNamespace(GPIO=gpio), "RPi.GPIO": gpio, "spidev": spidev}


@pytest.fixture
def mfrc522(board, load):
    driver = load("mfrc522", raspberry_pi(board)).MFRC522(pin_rst=RST)
    board.clock.advance(5000)
    return driver


@pytest.fixture
def pi_rc522(board, load):
    driver = load("pirc522", raspberry_pi(board)).RFID(pin_rst=RST, pin_irq=None)
    board.clock.advance(5000)
    return driver


def test_a_driver_that_does_not_wait_after_reset_fails_on_the_default_chip(load):
    board = make_board()
    driver = load("pirc522", raspberry_pi(board)).RFID(pin_rst=RST, pin_irq=None)
    lay(board, Ntag213(UID))
    assert driver.read_id() is None


def lay(board, *tags):
    for tag in tags:
        board.pads[0].place(tag)
    board.clock.advance(5000)


def test_mfrc522_reads_and_selects_a_four_byte_uid(board, mfrc522):
    assert mfrc522.MFRC522_Request(mfrc522.PICC_REQIDL)[0] == mfrc522.MI_ERR
    lay(board, MifareClassic(CLASSIC_UID))
    assert mfrc522.MFRC522_Request(mfrc522.PICC_REQIDL) == (mfrc522.MI_OK, 16)
    status, level = mfrc522.MFRC522_Anticoll()
    assert (status, bytes(level[:4])) == (mfrc522.MI_OK, CLASSIC_UID)
    assert mfrc522.MFRC522_SelectTag(level) == 0x08


def test_mfrc522_reads_a_seven_byte_uid_from_page_0(board, mfrc522):
    lay(board, Ntag213(UID))
    mfrc522.MFRC522_Request(mfrc522.PICC_REQIDL)
    _, level = mfrc522.MFRC522_Anticoll()
    assert bytes(level[:4]) == b"\x88" + UID[:3]  # as on real tags: it knows one cascade level
    assert mfrc522.MFRC522_SelectTag(level) == 0x04
    pages = bytes(mfrc522.MFRC522_Read(0))
    assert pages[:3] + pages[4:8] == UID


@pytest.mark.parametrize("tag", [Ntag213(UID), CloneNtag(OTHER_UID), MifareClassic(CLASSIC_UID)])
def test_pi_rc522_reads_whole_uids(board, pi_rc522, tag):
    assert pi_rc522.read_id() is None
    lay(board, tag)
    assert bytes(pi_rc522.read_id()) == tag.uid


def test_pi_rc522_sees_a_resting_card_on_every_other_poll_as_its_users_report(board, pi_rc522):
    lay(board, Ntag213(UID))
    assert [pi_rc522.read_id() is not None for _ in range(4)] == [True, False, True, False]


def test_pi_rc522_reads_no_uid_from_two_cards(board, pi_rc522):
    lay(board, Ntag213(UID), Ntag213(OTHER_UID))
    assert pi_rc522.read_id() is None


@pytest.fixture
def pn532_board():
    board = make_board("pn532")
    board.spi_init(18, 23, 19, 100_000, 0, 0, False)  # the driver reverses bits itself
    return board


@pytest.fixture
def adafruit(pn532_board, load, monkeypatch):
    board = pn532_board

    class SpiDevice(contextlib.AbstractContextManager):
        def __init__(self, spi, cs):
            self.cs = cs
            self.write = board.spi_transfer

        def __enter__(self):
            board.pin_write(self.cs, 0)
            return self

        def __exit__(self, *_):
            board.pin_write(self.cs, 1)

        def write_readinto(self, data, into):
            into[:] = board.spi_transfer(data)

    types = SimpleNamespace(SPI=object, DigitalInOut=object, Direction=None, ReadableBuffer=bytes)
    stand_ins = {
        **dict.fromkeys(["busio", "digitalio", "circuitpython_typing"], types),
        "adafruit_bus_device": SimpleNamespace(spi_device=SimpleNamespace(SPIDevice=SpiDevice)),
        "micropython": SimpleNamespace(const=int),
    }
    module = load("adafruit_pn532.spi", stand_ins)
    virtual_time = SimpleNamespace(
        sleep=lambda seconds: board.clock.advance(seconds * 1e6),
        monotonic=lambda: board.clock.now_us / 1e6,
    )
    monkeypatch.setattr(module, "time", virtual_time)
    return module.PN532_SPI(None, CS)


@pytest.mark.parametrize("tag", [Ntag213(UID), MifareClassic(CLASSIC_UID), Phone()])
def test_adafruit_pn532_reads_whole_uids(pn532_board, adafruit, tag):
    assert adafruit.firmware_version == (0x32, 1, 6, 7)
    assert adafruit.read_passive_target(timeout=0.1) is None
    lay(pn532_board, tag)
    assert adafruit.read_passive_target() == tag.uid


def test_adafruit_pn532_reads_an_ntags_capability_page(pn532_board, adafruit):
    lay(pn532_board, Ntag213(UID))
    adafruit.read_passive_target()
    assert adafruit.ntag2xx_read_block(3) == bytes.fromhex("E1101200")
