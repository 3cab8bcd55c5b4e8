"""Copies a table's data off it, and back onto any board."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from itertools import count
from pathlib import Path

from crewtable.errors import CrewtableError
from crewtable.flashing import archive
from crewtable.flashing.archive import Backup
from crewtable.flashing.board import FOLDER, Board, Stamp
from crewtable.flashing.install import Installed, Wishes, install
from crewtable.flashing.ownership import Contents, parse_profile
from crewtable.flashing.paths import is_data, is_state, top
from crewtable.flashing.remains import Unmountable
from crewtable.flashing.update import RESTORING
from crewtable.flashing.user import User, counter
from crewtable.games import Malformed
from crewtable.link import ports
from crewtable.link.client import Link, LinkError, Refused
from crewtable.link.native import Plug
from crewtable.link.repl import RemoteError, raw_repl
from crewtable.link.sync import read_record, scan, store
from crewtable.logbook import locked
from crewtable.logbook.database import Logbook
from crewtable_core import fields, journal
from crewtable_core.wire import EVENT_FOLDER

JOURNAL = "/journal"
STATE_LEFT_OUT = (
    "The table's firmware cannot say whether a game is under way, so the copy leaves out the state,"
    " which could show hands. The campaign's progress is in that state."
)

IMPORT_STORE = """
try:
    from crewtable_device.loading import load
    open_store = load("storage.opening").open_store
except ImportError:  # a board with 0.2.0, which is backed up before its update
    from crewtable_device.store import Store as open_store
"""


class GameUnderWay(CrewtableError):
    def __init__(self) -> None:
        super().__init__(
            "A game is under way, and a copy of the table would show its hands. Finish it and move"
            " on from its result, or give it up in the table's menu. Then try again."
        )


def _ask_the_firmware(link: Link) -> bool:
    """Refuses during a game, in a way that the players do not notice.

    True if the table says that it is in no tournament. A board that is no working table passes.
    """
    with suppress(LinkError, Refused):
        if link.hello().game != "idle":
            raise GameUnderWay
        return not fields.unpack(link.call("event"))[0]
    return False


def _state_is_public(board: Board, contents: Contents) -> bool:
    """Only the firmware knows the state's format, and half of one must not run."""
    if contents.is_interrupted:
        return False
    try:
        board.repl.run(IMPORT_STORE)
        if board.repl.value("open_store().entry is None"):
            return True
    except RemoteError:
        return False
    raise GameUnderWay


def _data_stamps(board: Board, contents: Contents) -> dict[str, Stamp]:
    return board.stamps(filter(is_data, contents.own))


def _refuse_a_tournament(found: Mapping[str, Stamp], is_free: bool) -> None:
    """On a free table, deals are left over from a load or a release that was cut short."""
    if not is_free and any(top(path) == EVENT_FOLDER and found[path] != FOLDER for path in found):
        raise CrewtableError(
            "This table is set up for a tournament, and a copy would show the deals. Free it with"
            " `crewtable tournament release --any` first."
        )


def _copy(
    board: Board, contents: Contents, found: Mapping[str, Stamp], at_hand: list[bytes], user: User
) -> Backup:
    """Files that equal one at hand do not cross the line, and deals never do."""
    known = {Stamp.of(data): data for data in at_hand}
    paths = [path for path in found if found[path] != FOLDER and top(path) != EVENT_FOLDER]
    if any(map(is_state, paths)) and not _state_is_public(board, contents):
        paths = [path for path in paths if not is_state(path)]
    unknown = sum(found[path].size for path in paths if found[path] not in known)
    advance = counter(user, "Reading the table", unknown)
    files = {p: known.get(found[p]) or board.read(p, found[p], advance) for p in paths}
    table = board.repl.value("__import__('machine').unique_id()").hex()
    made = datetime.now().astimezone().isoformat(timespec="seconds")
    return Backup(table, made, contents.stored_profile.decode(errors="replace"), files)


def _lacks_state(backup: Backup, found: Mapping[str, Stamp]) -> bool:
    return any(is_state(path) and path not in backup.files for path in found)


def free_name(folder: Path, backup: Backup, suffix: str = "") -> Path:
    stem = f"crewtable-{backup.table}-{backup.made[:10]}{suffix}"
    paths = (folder / f"{stem}{f'-{n}' if n > 1 else ''}.zip" for n in count(1))
    return next(path for path in paths if not path.exists())


def back_up(port: str, user: User) -> Backup:
    user.progress("Connecting")
    with ports.open_port(port) as opened:
        is_free = _ask_the_firmware(Link(opened, port))
        with raw_repl(opened, port) as repl:
            board = Board(repl)
            contents = Contents(board)
            if board.version >= board.chip.oldest_version and not board.filesystem():
                raise Unmountable(port)
            if not contents.is_table:
                raise CrewtableError(f"The board on {port} is not a table: nothing to back up.")
            if contents.main == RESTORING:
                raise CrewtableError("A restore to this table was interrupted. Run it again first.")
            found = _data_stamps(board, contents)
            _refuse_a_tournament(found, is_free)
            backup = _copy(board, contents, found, [], user)
    if _lacks_state(backup, found):
        user.tell(f"{STATE_LEFT_OUT} Run `crewtable flash`, and back up again.")
    return backup


def _log_attempts(backup: Backup, logbook: Logbook) -> int:
    """What cannot be read stays in the backup."""
    segments = [path for path in backup.files if top(path) == JOURNAL]
    attempts, keys = [], locked.keys(logbook)
    for path in sorted(segments, key=lambda path: (len(path), path)):
        for _, data, sound in scan(backup.files[path]):
            with suppress(Malformed, journal.NewerFormat):
                attempts += [read_record(data, backup.table, None, keys)] if sound else []
    return len(store(logbook, attempts)[0]) if attempts else 0


def _rescue(present: Backup, logbook: Logbook, user: User) -> None:
    folder = logbook.path.parent / "backups"
    with suppress(OSError):  # saving names the cause
        folder.mkdir(parents=True, exist_ok=True)
    path = free_name(folder, present, "-before-restore")
    archive.save(present, path)
    user.tell(f"What the table held before is saved in {path}")
    if added := _log_attempts(present, logbook):
        user.tell(f"Added {added} unsynced attempt{'s' * (added > 1)} to {logbook.path}")


def restore(port: str, backup: Backup, wishes: Wishes, logbook: Logbook, user: User) -> Installed:
    """Installs the firmware too, so that any board will do."""

    def data(board: Board, contents: Contents) -> tuple[dict[str, bytes], dict[str, Stamp]]:
        found = _data_stamps(board, contents)
        lost = (
            path
            for path, stamp in found.items()
            if stamp != FOLDER
            and (path not in backup.files or Stamp.of(backup.files[path]) != stamp)
        )
        # After an interrupted restore, the first run has rescued what there was.
        if contents.is_table and contents.main != RESTORING and any(lost):
            _refuse_a_tournament(found, is_free)
            present = _copy(board, contents, found, list(backup.files.values()), user)
            if _lacks_state(present, found):
                user.agree(f"The table's data is copied before it is replaced. {STATE_LEFT_OUT}")
            _rescue(present, logbook, user)
        return backup.files, found

    user.progress("Connecting")
    plug = Plug(port)
    with ports.open_port(port) as opened:
        is_free = _ask_the_firmware(Link(opened, port))
    plug.find()  # a board that was just starting has moved to another port
    profile = parse_profile(backup.profile.encode(errors="replace"))
    return install(plug.name, replace(wishes, default_profile=profile, data=data), user)
