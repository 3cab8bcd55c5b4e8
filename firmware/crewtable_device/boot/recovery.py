"""After a crash: notes it, restarts, and tries ever stronger remedies while crashes continue.

It loads the rest of the firmware late and warily, since any part may be what is broken.
"""

import gc
import io
import json
import os
import sys

import machine

from crewtable_core import crashes, journal, wire
from crewtable_core.crashes import STREAK
from crewtable_device import loading
from crewtable_device.storage import files, settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_device.table.loop import Loop

# The streak's stages. Each crash adds one, and so does each remedy once it is complete.
_SET_GAME_ASIDE = 3
_SET_FILES_ASIDE = 5
_STOP = 7
_OUTCOMES = {
    _SET_GAME_ASIDE: crashes.GAME_SET_ASIDE,
    _SET_FILES_ASIDE: crashes.FILES_SET_ASIDE,
    _STOP: crashes.STOPPED,
}
# Only these errors' messages are noted. Any other could quote a card.
_HARMLESS = (AttributeError, ImportError, MemoryError, NameError, OSError)
_DEEPEST = 8


def after_crash(error: Exception, loop: "Loop | None") -> None:
    """Restarts the board, or returns to leave it at the REPL."""
    gc.collect()
    if isinstance(error, journal.NewerFormat):
        _show("newer_state")
        return
    if loop and isinstance(error, OSError) and error.errno == files.NO_SPACE:
        try:
            loading.load("boot.full").wait_for_room(loop)
        except Exception as another:
            error = another
    name = type(error).__name__
    if isinstance(error, _HARMLESS):
        name += ": " + str(error)[:60]
    if _note(name, _where(error), bool(loop) and not isinstance(error, (ImportError, OSError))):
        machine.reset()
    _show("stopped")


def remedy(hung: bool) -> str:
    """At a start after a crash. The key of a notice for the players, or "" to stop."""
    noted = not hung or _note(crashes.WATCHDOG, [], True)
    stage = _stage()
    if stage >= _STOP or not noted:
        if stage > _SET_FILES_ASIDE:
            _rename_user_files(crashes.ASIDE, "")  # they were not to blame
        files.remove(STREAK)
        _show("stopped")
        return ""
    if stage == _SET_GAME_ASIDE:
        store = loading.load("storage.opening").open_store()
        if store.entry:
            encoded = loading.borrow("storage.locker").for_journal(store.entry)
            store.file(store.progress.get(store.entry.game, b""), 0, encoded)
    elif stage == _SET_FILES_ASIDE:
        _rename_user_files("", crashes.ASIDE)
    else:
        return "crashed"
    files.replace(STREAK, bytes((stage + 1,)))
    return "game_aside" if stage == _SET_GAME_ASIDE else "files_aside"


def _stage() -> int:
    return (files.read(STREAK) or b"\0")[0]


def _note(error: str, where: "list[str]", game_may_be_to_blame: bool) -> bool:
    """False if the crash cannot be counted. A restart could then repeat for ever."""
    stage = min(_stage() + 1, _STOP)
    is_no_use = stage == _SET_GAME_ASIDE and not (game_may_be_to_blame and _has_saved_game())
    if is_no_use or stage == _SET_GAME_ASIDE + 1:  # or that remedy has crashed itself
        stage = _SET_FILES_ASIDE
    elif stage == _SET_FILES_ASIDE + 1:
        stage = _STOP
    then = _OUTCOMES.get(stage, crashes.RESTARTED)
    crash = {"error": error, "where": where, "firmware": _firmware(), "then": then}
    noted = crashes.encode(crashes.decode(files.read(crashes.PATH)) + [crash])
    try:
        files.replace(STREAK, bytes((stage,)))  # so small that it needs no free block
        files.replace(crashes.PATH, noted)
    except OSError:
        pass
    return _stage() == stage


def _has_saved_game() -> bool:
    try:
        return bool(loading.load("storage.opening").open_store().entry)
    except Exception:
        return False


def _firmware() -> str:
    try:
        return str(json.loads(files.read("/profile.json"))["firmware"])
    except (ValueError, LookupError, TypeError):
        return ""


def _where(error: Exception) -> "list[str]":
    printed = io.StringIO()
    sys.print_exception(error, printed)
    frames = []
    for line in printed.getvalue().split("\n")[1:]:
        if not line.startswith('  File "'):
            break
        module = line.split('"')[1].split("/")[-1].split(".")[0]
        _, number, _, function = line.rsplit(" ", 3)
        frames.append(f"{module}.{function}:{number[:-1]}")
    return frames[-_DEEPEST:]


def _rename_user_files(old_ending: str, new_ending: str) -> None:
    for name in files.names("/"):
        path = "/" + name[: len(name) - len(old_ending)]
        is_users = path == settings.PATH or path.endswith(wire.CUSTOM_ENDING)
        if is_users and name.endswith(old_ending):
            os.rename(path + old_ending, path + new_ending)


def _show(key: str) -> None:
    """The screen keeps its picture when the firmware has ended."""
    try:
        texts, chosen = loading.load("panel.texts").Texts(), settings.Settings()
        texts.open(chosen.game(), chosen.language())
        text, is_turned = texts.get(key), chosen.get("turned", False)
    except Exception:
        text, is_turned = "crewtable doctor\ncrewtable flash", False
    print(text)
    try:
        screen, wiring = loading.load("panel.screen"), loading.load("boot.wiring")
        display = wiring.screen(wiring.read_profile())
        display.turn(is_turned)
        display.show_at_once([" crewtable"] + screen.wrap(text), 1)
    except Exception:  # then the serial port alone has the message
        pass
