"""The S3's own USB socket: its model, a game beside a host that does not read, and the commands."""

import pytest

from boards import MOST_LIVE_BYTES
from cables import listed, plug_in_native
from commands import error_of, json_of
from crewtable.link import native, ports
from crewtable.link.client import Link
from crewtable.link.repl import raw_repl
from crewtable.link.sync import sync
from crewtable.sim.esp32 import usb
from crewtable.sim.stock import stock_journal
from journals import entries, stored
from play import first_trick, trick, turn

PLAYED = entries(2, label=b"x" * 6500)


class Stopped(BaseException):
    pass


@pytest.fixture
def box(make_table):
    box = make_table("box-s3")
    stock_journal(box, PLAYED)
    return box


@pytest.mark.parametrize(("dtr", "stalled_ms", "kept"), [(True, 500, b"a"), (False, 0, b"b")])
def test_a_write_that_nobody_reads_stalls_only_while_dtr_is_high(box, dtr, stalled_ms, kept):
    port, line = box.esp32.serial(native=True), box.esp32.usb
    port.rts = False
    port.dtr = dtr
    port.read_all()
    line.is_host_asleep = True
    line.transmit(b"a" * usb.FIFO_SIZE + b"b" * usb.FIFO_SIZE, lambda _: None)
    line.is_host_asleep = False
    assert (line.stalled_us / 1000, port.read_all()) == (stalled_ms, kept * usb.FIFO_SIZE)


@pytest.mark.parametrize("cable", ["left in", "pulled"])
def test_a_game_never_waits_for_a_host_that_stops_reading_in_mid_reply(box, cable):
    first_trick(box, scanned=False)
    port = box.esp32.serial(native=True)
    link, read, heard = Link(port), port.read, bytearray()

    def read_a_while(size):
        if len(heard) > 1000:
            raise Stopped
        heard.extend(data := read(size))
        return data

    port.read = read_a_while
    with pytest.raises(Stopped):
        link.read(0)
    if cable == "pulled":
        port.pull_cable()
    trick(box, 0, "G1 G2 G3 G4")
    box.wait(2000)
    assert (turn(box), box.esp32.usb.stalled_us) == ([3], 0)


@pytest.mark.parametrize("is_native", [False, True], ids=["uart", "usb"])
def test_a_sync_needs_no_second_request_on_either_socket(box, logbook, is_native):
    port = box.esp32.serial(native=is_native)
    link, write, sent = Link(port), port.write, bytearray()
    port.write = lambda data: sent.extend(data) or write(data)
    assert len(link.read(0)) > 13_000
    assert sent.count(b"@") == 1
    sync(link, logbook)
    assert stored(logbook) == PLAYED


def test_the_s3_fits_the_heap_with_a_host_watching(make_table):
    table = make_table("table-s3", "micropython")
    first_trick(table)
    trick(table, 0, "G1 G2 G3 G4")
    table.keys.left()
    assert Link(table.esp32.serial(native=True)).watch(b"?")
    assert table.esp32.heap().firmware < MOST_LIVE_BYTES


def test_one_command_can_follow_another_that_restarts_the_table(box, monkeypatch, logbook):
    plug_in_native(monkeypatch, box)
    before = ports.find_ports()
    assert json_of("doctor", "--quick")[0]["profile"]["name"] == "box-s3"
    assert ports.find_ports() not in ([], before)
    assert json_of("sync", "--logbook", logbook.path)[0]["new"] == len(PLAYED)


def test_a_link_rides_out_a_reset_and_reports_a_pulled_cable(box, monkeypatch, logbook):
    plug_in_native(monkeypatch, box)
    clock = box.board.clock
    clock.at(clock.now_us + 500_000, box.esp32.reset)
    boots = box.esp32.boots
    json_of("sync", "--logbook", logbook.path)
    assert (box.esp32.boots, stored(logbook)) == (boots + 1, PLAYED)
    clock.at(clock.now_us + 5000, lambda: box.cable.pull_cable())
    assert "Check the cable" in error_of("sync", "--logbook", logbook.path)


def test_long_output_arrives_whole_on_windows_too(box, monkeypatch):
    plug_in_native(monkeypatch, box)
    monkeypatch.setattr(ports, "RAISES_BOTH_LINES", False)
    with ports.open_port(ports.choose_port(None)) as port, raw_repl(port) as repl:
        assert repl.value("'x' * 1000") == "x" * 1000


MAC, OTHER_MAC = "7cdfa1e00001", "7cdfa1e00002"


@pytest.mark.parametrize(
    ("was_at", "pid", "location", "serial_number", "is_followed"),
    [
        ("1-2:1.0", usb.ROM, "1-2:x.0", "7C:DF:A1:E0:00:01", True),
        ("1-2:1.0", usb.MICROPYTHON, "1-2:1.0", MAC + "ffff", True),
        ("1-2:1.0", usb.MICROPYTHON, "1-2:1.0", OTHER_MAC + "0000", False),
        ("1-2:1.0", usb.MICROPYTHON, "1-3:1.0", MAC + "0000", False),
        (None, usb.ROM, None, "7C:DF:A1:E0:00:01", True),
        (None, usb.ROM, None, "7C:DF:A1:E0:00:02", False),
    ],
)
def test_only_the_same_board_is_followed(
    monkeypatch, was_at, pid, location, serial_number, is_followed
):
    attached = [listed("COM3", usb.VENDOR, usb.MICROPYTHON, was_at, MAC + "0000")]
    monkeypatch.setattr("serial.tools.list_ports.comports", lambda: attached)
    monkeypatch.setattr(native, "sleep", lambda _: None)
    plug = native.Plug("com3")
    attached[:] = [listed("COM4", usb.VENDOR, pid, location, serial_number)]
    assert (plug.find(), plug.name == "COM4") == (is_followed, is_followed)
