"""What is on a virtual board's flash."""

from crewtable.firmware.bundle import firmware_files
from crewtable_core.chips import Chip

MOST_LIVE_BYTES = 1024 * Chip.most_live_kb
USER_FILES = {"/settings.json": b'{"brightness": 3}', "/notes/ours.txt": b"Friday crew"}


def files_of(table):
    return {f"/{path}": data for path, data in table.flash.read_files().items()}


def firmware_of(table):
    return firmware_files(table.profile, table.esp32.runtime == "micropython")


def data_of(table):
    ours = "/crewtable_", "/main.py", "/profile.json", "/.flashing"
    return {path: data for path, data in files_of(table).items() if not path.startswith(ours)}


def put_files(table, files):
    table.esp32.power_off()
    table.flash.write_files(files)
    table.esp32.power_on()
