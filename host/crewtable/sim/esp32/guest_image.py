"""Compiles `guest/` for MicroPython, once a process."""

import atexit
import functools
import shutil
import tempfile
from pathlib import Path

import mpy_cross
from mpremote.romfs import VfsRomWriter

from crewtable.errors import CrewtableError
from crewtable_core import workload

# The stopwatch needs the workload before the flash is mounted, and whatever that holds.
SOURCES = {
    "guest": sorted((Path(__file__).parent / "guest").glob("*.py")),
    "crewtable_core": [Path(workload.__file__)],
}

# Code in a ROM filesystem runs where it lies, so one outside the heap keeps the stand-ins small.
LOADER = """
try:
    import ffi, sys, uctypes, vfs
    rom = uctypes.bytearray_at(ffi.open(None).func("p", "malloc", "i")({size}), {size})
    with open({path!r}, "rb") as file:
        file.readinto(rom)
    vfs.mount(vfs.VfsRom(rom), "/.rom")
    sys.path[:] = ["/.rom"]
except (AttributeError, ImportError):
    pass
globals().clear()
import guest.boot
"""


def guest_loader() -> str:
    """Code that starts the guest, given `compiled_guest()` on the module path."""
    rom = compiled_guest() / "guest.romfs"
    return LOADER.format(path=str(rom), size=rom.stat().st_size)


@functools.cache
def compiled_guest() -> Path:
    folder = Path(tempfile.mkdtemp(prefix="crewtable-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    rom = VfsRomWriter()
    for package, sources in SOURCES.items():
        (folder / package).mkdir()
        rom.opendir(package)
        for source in sources:
            target = folder / package / f"{source.stem}.mpy"
            if mpy_cross.run("-O3", "-s", "<port>", "-o", str(target), str(source)).wait():
                raise CrewtableError(f"mpy-cross could not compile {source}.")
            rom.mkfile(target.name, target.read_bytes())
        rom.closedir()
    (folder / "guest.romfs").write_bytes(rom.finalise())
    return folder
