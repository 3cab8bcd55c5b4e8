"""Every file of the firmware, by its path on the board. None of them holds a user's data."""

import json
import subprocess
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

import mpy_cross

from crewtable.errors import CrewtableError
from crewtable.firmware.folding import Folder
from crewtable.firmware.font import font_file
from crewtable.firmware.modules import modules_file
from crewtable.firmware.texts import LANGUAGES, texts, texts_file
from crewtable.games import NUMBERS
from crewtable.games.crew.missions import campaign_missions
from crewtable.profile import Profile
from crewtable_core import fields, module_file
from crewtable_core.games.crew.files import CAMPAIGN_MISSIONS

PACKAGES = ("crewtable_core", "crewtable_device")
MAIN = "/crewtable_device/main.py"
HOST_ONLY = "crew"  # in the core: names for users of the library


@cache
def sources() -> dict[str, Path]:
    roots = [Path(str(files(package))) for package in PACKAGES]
    return {
        f"/{source.relative_to(root.parent).as_posix()}": source
        for root in roots
        for source in sorted(root.rglob("*.py"))
        if not source.is_relative_to(roots[0] / HOST_ONLY)
    }


def games() -> list[str]:
    return [source.parent.name for source in sources().values() if source.name == "session.py"]


def _module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").lstrip("/").replace("/", ".")


def compiled_module(module: str, source: str) -> bytes:
    """As bytecode, which both the ESP32 and the simulator's MicroPython load.

    To spare the heap, tracebacks name only a module's last part and the function, with no line.
    """
    arguments = "-O3", "-march=xtensawin", "-s", module.rpartition(".")[2], "-o", "out.mpy", "in.py"
    with TemporaryDirectory() as folder:
        Path(folder, "in.py").write_text(source, encoding="utf-8")
        compiler = mpy_cross.run(*arguments, cwd=folder, stderr=subprocess.PIPE, text=True)
        _, complaint = compiler.communicate()
        if compiler.returncode:
            raise CrewtableError(f"mpy-cross cannot compile {module}: {complaint.strip()}")
        return Path(folder, "out.mpy").read_bytes()


@cache
def _source_code() -> dict[str, bytes]:
    """A board that cannot load bytecode runs these, as does the simulator's CPython."""
    return {path: file.read_bytes() for path, file in sources().items() if path != MAIN}


@cache
def bytecode() -> dict[str, bytes]:
    """Each module, by the path that it would have as a file. A package needs no empty __init__."""
    sources = _source_code()
    names = {path: _module_name(path) for path in sources}
    folder = Folder({name: sources[path].decode() for path, name in names.items()})
    with ThreadPoolExecutor() as pool:  # mpy-cross runs while the next module is folded
        jobs = {
            path.removesuffix(".py") + ".mpy": pool.submit(
                compiled_module, name, folder.folded(name)
            )
            for path, name in names.items()
            if not (path.endswith("__init__.py") and folder.is_empty(name))
        }
    return {path: job.result() for path, job in jobs.items()}


@cache
def _compiled_code() -> dict[str, bytes]:
    """Importing either package starts the loader, which finds all other modules in one file."""
    modules = dict(bytecode())
    return {
        "/crewtable_core/__init__.mpy": compiled_module("__init__", "import crewtable_device"),
        "/crewtable_device/__init__.mpy": modules.pop("/crewtable_device/loader.mpy"),
        module_file.PATH: modules_file(modules),
    }


def _games_file() -> bytes:
    listed = [
        [game, NUMBERS[game], {each: texts(game, each)["game_name"] for each in LANGUAGES}]
        for game in games()
    ]
    return json.dumps(listed, ensure_ascii=False).encode()


@cache
def _data() -> dict[str, bytes]:
    missions = fields.pack(mission.encoded for mission in campaign_missions().values())
    return {
        "/crewtable_device/font.bin": font_file(),
        "/crewtable_device/games.json": _games_file(),
        CAMPAIGN_MISSIONS: missions,
        **{
            f"/crewtable_device/{game}/texts.{language}": texts_file(game, language)
            for game in games()
            for language in LANGUAGES
        },
        "/main.py": sources()[MAIN].read_bytes(),
    }


@cache
def firmware_version() -> str:
    """The release, and a digest that tells builds of one release apart."""
    digest = sha256(b"".join([*_source_code().values(), *_data().values()]))
    return f"{version('crewtable')}+{digest.hexdigest()[:8]}"


def firmware_files(profile: Profile, compiled: bool = True) -> dict[str, bytes]:
    extras = {"light_budget_ma": profile.light_budget_ma, "firmware": firmware_version()}
    wiring = json.dumps(profile.model_dump() | extras, separators=(",", ":")).encode()
    code = _compiled_code() if compiled else _source_code()
    return {**code, "/profile.json": wiring, **_data()}
