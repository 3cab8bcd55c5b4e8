"""Installing MicroPython, with the real esptool against the virtual ROM loader."""

import json
import subprocess
import sys

import pytest

from boards import data_of, files_of, firmware_of
from commands import crewtable, error_of, json_of
from crewtable.sim import silicon
from crewtable.sim.esp32 import Flash, PortServer
from crewtable.sim.esp32.system import PARTITIONS, put_image, stand_in_image
from crewtable_core.chips import ESP32

OLD = stand_in_image("MicroPython v1.22.2", partitions=[*PARTITIONS, ("vfs", 1, 2 << 20, 2 << 20)])
ARDUINO = stand_in_image("blink", partitions=[("app0", 0, 0x10000, 0x140000)])


def test_from_a_blank_board_to_a_table_on_a_real_port(make_board, site, monkeypatch):
    monkeypatch.setattr(
        "crewtable.link.client.GREETING_S", 60
    )  # a busy machine starts the board slowly
    monkeypatch.setattr("crewtable.link.client.PATIENCE_S", 60)
    board = make_board(image=b"", runtime="micropython")
    with PortServer(board.esp32, real_time=False).start() as server:
        result = crewtable("flash", "--port", server.port, "--profile", "box")
    assert "MicroPython 1.26.1" in result.stdout
    assert "Writing MicroPython 1.26.1..." in result.stderr
    assert site.requests == [f"/{ESP32.image_name}"]
    assert board.flash.system.image[ESP32.image_offset :].startswith(site.images[ESP32.image_name])
    assert files_of(board).items() >= firmware_of(board).items()


def test_sim_offers_a_blank_board_on_a_socket(tmp_path, site):
    command = "from crewtable.cli import main; main()", "sim", "--blank", "--socket", "--json"
    with subprocess.Popen([sys.executable, "-c", *command], stdout=subprocess.PIPE) as sim:
        try:
            port = json.loads(sim.stdout.readline())["port"]
            assert "--profile" in error_of("flash", "--port", port)
        finally:
            sim.terminate()
    assert not site.requests


def test_an_old_micropython_is_upgraded_even_over_a_poor_cable(make_table, plug):
    table = plug(make_table("box"))
    before, uart, spoilt = files_of(table), table.esp32.uart, []
    put_image(table.flash, OLD)
    table.restart()

    def poor_cable(sent):
        if uart.byte_us > 50 or len(sent) < 1000:
            return sent
        spoilt.append(sent)
        return sent[:500] + b"noise" + sent[505:]

    uart.to_device_fault = poor_cable
    assert json_of("flash")[0]["micropython"] == "1.26.1"
    assert spoilt
    assert files_of(table) == before


def test_a_write_that_broke_off_is_repaired_without_erasing(make_table, plug, site, tmp_path):
    table = plug(make_table("box"))
    before = files_of(table)
    (tmp_path / "mine.bin").write_bytes(site.images[ESP32.image_name])
    put_image(table.flash, site.images[ESP32.image_name][:10_000])
    table.esp32.reset()
    crewtable("flash", "--profile", "box", "--image", tmp_path / "mine.bin")
    assert files_of(table) == before
    assert not site.requests


def test_an_upgrade_that_would_resize_the_filesystem_is_refused(make_table, plug):
    table = plug(make_table("box", flash=Flash(size=6 << 20)))
    put_image(table.flash, OLD)
    table.restart()
    assert "would not find its files" in error_of("flash")
    with table.link() as link:
        assert link.hello().profile == "box"


def test_another_makers_program_is_erased_only_with_consent(make_board, plug):
    board = plug(make_board(image=ARDUINO))
    board.flash.image[:5] = b"saved"
    assert "will be erased" in error_of("flash", "--profile", "box")
    assert board.flash.image[:5] == b"saved"
    assert board.flash.system.erases == 0


def test_a_corrupt_filesystem_is_reported_and_erasing_needs_consent(make_table, plug):
    table = plug(make_table("box"))
    table.esp32.power_off()
    table.flash.image[:8192] = bytes(8192)
    table.esp32.power_on()
    before = bytes(table.flash.image)
    assert "cannot read the filesystem" in error_of("flash")
    assert "Add --yes" in error_of("flash", "--erase")
    assert table.flash.image == before
    crewtable("flash", "--erase", "--yes", "--profile", "box")
    assert list(data_of(table)) == ["/boot.py"]


def test_another_chip_is_named(make_board, plug, monkeypatch):
    monkeypatch.setitem(silicon.SILICON, "esp32", silicon.ESP32._replace(magic=0xFFF0C101))
    plug(make_board(image=b""))
    assert "is an ESP8266. The table needs a classic ESP32" in error_of("flash")


def test_a_loader_that_does_not_start_gets_the_boot_button_hint(make_board, plug, monkeypatch):
    plug(make_board()).esp32.power_off()
    monkeypatch.setenv("ESPTOOL_CONNECT_ATTEMPTS", "1")
    assert "hold the board's BOOT button" in error_of("flash")


@pytest.mark.parametrize("part", [slice(0, 0x7000), slice(0xF000, None)], ids=["loader", "app"])
def test_esptool_reads_the_stand_in_image_as_our_check_does(site, tmp_path, part):
    (tmp_path / "part.bin").write_bytes(site.images[ESP32.image_name][part])
    command = [sys.executable, "-m", "esptool", "image-info", tmp_path / "part.bin"]
    report = subprocess.check_output(command, text=True)
    assert (report.count("(valid)"), report.count("(ESP32)")) == (2, 1)
