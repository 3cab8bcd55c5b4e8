"""`flash`, `backup` and `restore`, modelled on MicroPython with interpreter time.

Two figures are real time: esptool against a virtual loader, and an update over a pty. MicroPython's
image is a stand-in of an assumed 1.7 MB that packs to two thirds. Nothing is downloaded.
"""

import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.commands import command_seconds
from benchmarks.groups.sync import journal_entries
from benchmarks.modelled import crewtable_s, mpremote_s
from crewtable.firmware.bundle import bytecode, firmware_files
from crewtable.flashing import image, loader
from crewtable.flashing.update import BLOCK_BYTES
from crewtable.profile import load_profile
from crewtable.sim.esp32 import PortServer
from crewtable.sim.esp32.system import put_image, stand_in_image
from crewtable.sim.stock import stock_journal
from crewtable.sim.table import VirtualTable
from crewtable.sim.timing import Timing
from crewtable_core import module_file

IMAGE_BYTES = 1_700_000
PROFILE = load_profile("table")

Figures = Iterator[tuple[str, float]]


def _new_board() -> VirtualTable:
    table = VirtualTable(PROFILE, "micropython", install=False, seed=1, interpreter_time=True)
    table.esp32.power_on()
    table.esp32.run(1000)
    return table


def _floor_s(files: Mapping[str, bytes]) -> float:
    """All packed as one on the line, and then erased and programmed. The two cannot overlap."""
    data, timing = b"".join(files.values()), Timing()
    blocks = sum(-(-len(file) // BLOCK_BYTES) for file in files.values())
    line_us = len(zlib.compress(data, 9)) * timing.uart_byte_us
    return (line_us + blocks * timing.flash_erase_us) / 1e6


def _micropython_s(table: VirtualTable, micropython: bytes) -> float:
    put_image(table.flash, b"")
    table.esp32.reset()
    with PortServer(table.esp32).start() as server:
        started = perf_counter()
        loader.probe(server.port)
        loader.write(server.port, image.check_image(micropython), False, lambda _: None)
        seconds = perf_counter() - started
    table.esp32.reset()
    return seconds


def _mpremote_s(files: Mapping[str, bytes], folder: Path) -> float:
    """It neither verifies nor restarts."""
    for path, data in files.items():
        (folder / path[1:]).parent.mkdir(parents=True, exist_ok=True)
        (folder / path[1:]).write_bytes(data)
    table = _new_board()
    with table.esp32:
        return mpremote_s(table, "cp", "-r", *sorted(folder.iterdir()), ":")


def _age(table: VirtualTable, modules: int) -> None:
    """Its firmware gets so many other modules, which also moves all that follow them."""
    chance, code = Random(modules), firmware_files(PROFILE)[module_file.PATH]
    for module in chance.sample([each for each in bytecode().values() if len(each) > 500], modules):
        code = code.replace(module, chance.randbytes(len(module) - 9))
    table.esp32.power_off()
    table.flash.write_files({module_file.PATH: bytes(4) + code[4:]})
    table.esp32.power_on()
    table.esp32.run(500)


def _backups(table: VirtualTable, folder: Path, *offline: str | Path) -> Figures:
    for size, attempts in (("", 100), ("_10x", 1000)):
        file = folder / f"{attempts}.zip"
        stock_journal(table, journal_entries(attempts))
        yield f"backup{size}_s", crewtable_s(table, "backup", file)
        stock_journal(table, [])
        restore = "restore", file, "--logbook", folder / "logbook", *offline
        yield f"restore{size}_s", crewtable_s(table, *restore)


def measure() -> Figures:
    files, table = firmware_files(PROFILE), _new_board()
    micropython = stand_in_image(code=bytes(Random(1).choices(range(38), k=IMAGE_BYTES)))
    with table.esp32, TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "image.bin").write_bytes(micropython)
        offline = "--image", folder / "image.bin"
        yield "micropython_s", _micropython_s(table, micropython)
        yield "firmware_kb", sum(map(len, files.values())) / 1024
        yield "firmware_s", crewtable_s(table, "flash", "--profile", "table", *offline)
        yield "firmware_floor_s", _floor_s(files)
        yield "firmware_mpremote_s", _mpremote_s(files, folder / "files")
        yield "update_nothing_s", crewtable_s(table, "flash", *offline)
        for size, modules in (("", 5), ("_10x", 50)):
            _age(table, modules)
            yield f"update{size}_s", crewtable_s(table, "flash", *offline)
        with PortServer(table.esp32).start() as server:
            command = "flash", "--port", server.port, *offline
            yield "update_nothing_command_s", command_seconds(*command, runs=1)
        yield from _backups(table, folder, *offline)
