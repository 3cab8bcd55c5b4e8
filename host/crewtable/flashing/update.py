"""Brings a board's files to what they should be, so that no mixture of old and new ever runs.

main.py is first replaced by a notice, and is put back last, after all else was read back.
"""

from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath
from typing import NamedTuple

from crewtable.errors import CrewtableError
from crewtable.flashing.board import FOLDER, Board, Stamp, replacing, writing
from crewtable.flashing.channel import Call, call
from crewtable.flashing.paths import MAIN, PROFILE, SCRATCH
from crewtable.flashing.user import User, counter

# Under 128 bytes, so that they fit a full filesystem
UPDATING = b'print("An update was interrupted. Run `crewtable flash` again.")\n'
RESTORING = b'print("A restore was interrupted. Run `crewtable restore` again.")\n'

BLOCK_BYTES, INLINE_BYTES = 4096, 128
POINTER_BYTES = 8  # in each block of a file, on average
SPARE_BLOCKS = 8  # for a small file's old copy while it is rewritten, and for folders that grow
LARGE_BYTES = 2 * BLOCK_BYTES  # an old copy is worth reusing, and needs room of its own


class Changes(NamedTuple):
    written: int
    removed: int


def _wanted_stamps(files: Mapping[str, bytes]) -> dict[str, Stamp]:
    folders = {str(folder) for path in files for folder in PurePosixPath(path).parents[:-1]}
    return dict.fromkeys(sorted(folders), FOLDER) | {p: Stamp.of(d) for p, d in files.items()}


def _blocks(stamps: Mapping[str, Stamp]) -> int:
    sizes = [stamp.size for stamp in stamps.values() if stamp.size > INLINE_BYTES]
    folders = sum(stamp == FOLDER for stamp in stamps.values())
    return 2 * folders + sum(-(-size // (BLOCK_BYTES - POINTER_BYTES)) for size in sizes)


def _room(board: Board, found: Mapping[str, Stamp], wanted: Mapping[str, Stamp]) -> int:
    """The blocks that will be left over."""
    room = board.free_blocks() + _blocks(found) - _blocks(wanted) - SPARE_BLOCKS
    if room < 0:
        raise CrewtableError(
            f"The board needs {-room * BLOCK_BYTES // 1024} KB more free space. Nothing was"
            " written. On a table, `crewtable sync` frees the space of old attempts."
        )
    return room


class Update:
    """A plan that fits the board. Whatever is in `found` and not in `files` will be removed."""

    def __init__(
        self, board: Board, files: Mapping[str, bytes], found: Mapping[str, Stamp]
    ) -> None:
        self._board, self._files = board, files
        wanted = _wanted_stamps(files)
        self._changed = [path for path in wanted if found.get(path) != wanted[path]]
        self._stale = {
            path: found[path]
            for path in sorted(found, reverse=True)  # a folder after its contents
            if path not in wanted or (found[path] == FOLDER) != (wanted[path] == FOLDER)
        }
        self._large = {
            path: found[path]
            for path in self._changed
            if path in files and path in found and found[path].size > LARGE_BYTES
            if path not in (MAIN, PROFILE)
        }
        room = _room(board, found, wanted) if self._changed else 0
        self._fit_twice = _blocks(self._large) <= room

    def apply(self, notice: bytes, user: User) -> Changes:
        if not self._changed and not self._stale:
            return Changes(0, 0)
        self._stale.pop(SCRATCH, None)  # the first call uses it up
        calls = list(self._calls(notice))
        advance = counter(user, "Copying files", sum(each.writes for each in calls))
        advance(0)
        try:
            self._board.channel.run(calls, advance)
        except KeyboardInterrupt:
            user.tell("Stopped half way. The table stays dark until you run this again.")
            raise
        written = sum(path in self._files for path in self._changed)
        return Changes(written, sum(stamp != FOLDER for stamp in self._stale.values()))

    def _calls(self, notice: bytes) -> Iterator[Call]:
        files = self._files
        yield from replacing(MAIN, notice)
        if PROFILE in self._changed:  # early and whole: a second run takes the wiring from it
            yield from replacing(PROFILE, files[PROFILE])
        for path, stamp in self._stale.items():
            yield call("os.rmdir" if stamp == FOLDER else "os.remove", path)
        if not self._fit_twice:
            yield from (call("os.remove", path) for path in self._large)
        for path in self._changed:
            if path not in files:
                yield call("os.mkdir", path)
            elif path in self._large and self._fit_twice:
                yield from replacing(path, files[path], self._board.held(path))
            elif path not in (MAIN, PROFILE):
                yield from writing(path, files[path])
        yield from replacing(MAIN, files[MAIN])
