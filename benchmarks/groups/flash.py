"""Modelled times of `flash`, `backup` and `restore`, on MicroPython with interpreter time.

esptool runs for real against a loader that keeps to real time. The image is a stand-in of an
assumed 1.7 MB that packs to two thirds. Downloading and compiling are not counted.
"""

from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter
from unittest.mock import Mock, patch

from benchmarks.groups.sync import journal_entries
from crewtable.firmware.bundle import firmware_files
from crewtable.flashing import backup, image, loader
from crewtable.flashing.install import Wishes, install
from crewtable.link import ports
from crewtable.logbook.database import Logbook
from crewtable.profile import load_profile
from crewtable.sim.esp32 import PortServer
from crewtable.sim.esp32.system import put_image, stand_in_image
from crewtable.sim.stock import stock_journal
from crewtable.sim.table import VirtualTable

IMAGE_BYTES = 1_700_000


def _modelled_s(table: VirtualTable, work: Callable[[], object]) -> float:
    started_ms = table.now_ms
    with patch.object(ports, "open_port", lambda _: table.esp32.serial()):
        work()
    return (table.now_ms - started_ms) / 1000


def _micropython_s(table: VirtualTable) -> float:
    code = bytes(Random(1).choices(range(38), k=IMAGE_BYTES))
    micropython = image.check_image(stand_in_image(code=code))
    put_image(table.flash, b"")
    table.esp32.power_on()
    with PortServer(table.esp32).start() as server:
        started = perf_counter()
        loader.probe(server.port)
        loader.write(server.port, micropython, False, lambda _: None)
        return perf_counter() - started


def measure() -> Iterator[tuple[str, float]]:
    profile, user = load_profile("table"), Mock()
    files = firmware_files(profile)
    table = VirtualTable(profile, "micropython", install=False, seed=1, interpreter_time=True)

    def flash() -> None:
        install("virtual", Wishes(profile), user)

    def update_s(paths: list[str]) -> float:
        table.esp32.power_off()
        table.flash.write_files({path: files[path] + b"old" for path in paths})
        table.esp32.power_on()
        table.esp32.run(2000)
        return _modelled_s(table, flash)

    with table.esp32, TemporaryDirectory() as folder, Logbook(Path(folder, "log")) as logbook:
        micropython_s = _micropython_s(table)
        table.esp32.reset()
        firmware_s = _modelled_s(table, flash)
        yield "micropython_s", micropython_s
        yield "firmware_kb", sum(map(len, files.values())) / 1024
        yield "firmware_s", firmware_s
        yield "first_install_s", micropython_s + firmware_s
        yield "update_nothing_s", update_s([])
        yield "update_five_files_s", update_s([p for p in files if "_core/crew/" in p][-5:])
        stock_journal(table, journal_entries())
        saved = []
        yield (
            "backup_thousand_s",
            _modelled_s(table, lambda: saved.append(backup.back_up("", user))),
        )
        stock_journal(table, [])
        restoring = "virtual", saved[0], Wishes(), logbook, user
        yield "restore_thousand_s", _modelled_s(table, lambda: backup.restore(*restoring))
