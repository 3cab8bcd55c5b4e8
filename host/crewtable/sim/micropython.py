"""Finds a real MicroPython interpreter, and builds the command line that starts it."""

import functools
import os
import shlex
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path

from platformdirs import user_cache_path

from crewtable.errors import CrewtableError

OVERRIDE = "CREWTABLE_MICROPYTHON"
_FIX = (
    "Run `make micropython` in a clone of crewtable, put `micropython` on PATH, "
    f"or set {OVERRIDE} to its command."
)


def install_folder() -> Path:
    """Where `make micropython` puts the 32-bit build."""
    return user_cache_path("crewtable") / "micropython"


def available() -> bool:
    return _find() is not None


def command(heap_kb: int | None = None) -> list[str]:
    """Add a script and its arguments. The heap's size is the same whatever the word size."""
    found = _find()
    if found is None:
        raise CrewtableError(f"MicroPython was not found. {_FIX}")
    return found if heap_kb is None else [*found, "-X", f"heapsize={heap_kb}k"]


def environment(module_path: Iterable[Path] = ()) -> dict[str, str]:
    """With it, the interpreter imports from these folders and not from the user's own."""
    return {**os.environ, "MICROPYPATH": os.pathsep.join([".frozen", *map(str, module_path)])}


def run(
    *arguments: str | Path,
    heap_kb: int | None = None,
    module_path: Iterable[Path] = (),
    stdin: bytes = b"",
) -> bytes:
    """Runs a script, or `-c` and code, and gives its output."""
    return _run([*command(heap_kb), *map(str, arguments)], environment(module_path), stdin)


def word_bits() -> int:
    """32 like the ESP32, or 64, on which objects take up to twice the heap."""
    return _word_bits(tuple(command()))


@functools.cache
def _word_bits(start: tuple[str, ...]) -> int:
    return (
        int(_run([*start, "-c", "import sys; print(sys.maxsize)"], environment())).bit_length() + 1
    )


def _run(arguments: list[str], variables: dict[str, str], stdin: bytes = b"") -> bytes:
    try:
        result = subprocess.run(arguments, env=variables, input=stdin, capture_output=True)
    except OSError as error:
        raise CrewtableError(f"Cannot start {arguments[0]}: {error.strerror}. {_FIX}") from error
    if result.returncode:
        reason = (result.stderr or result.stdout[-1000:]).decode(errors="replace").strip()
        raise CrewtableError(f"MicroPython ended with status {result.returncode}: {reason}")
    return result.stdout


def _find() -> list[str] | None:
    if override := shlex.split(os.environ.get(OVERRIDE, ""), posix=os.name == "posix"):
        return override if shutil.which(override[0]) else None
    qemu, root = install_folder() / "qemu-arm", install_folder() / "root"
    if qemu.exists():
        return [str(qemu), "-L", str(root), str(root / "usr/bin/micropython")]
    on_path = shutil.which("micropython")
    return [on_path] if on_path else None


if __name__ == "__main__":
    print(install_folder())
