"""Tells a table from a board with somebody's own project, and keeps that project safe."""

import json
from itertools import count

from crewtable.flashing.board import Board
from crewtable.flashing.channel import call
from crewtable.flashing.paths import KEPT, MAIN, PROFILE, SCRATCH
from crewtable.flashing.update import RESTORING, UPDATING
from crewtable.flashing.user import User
from crewtable.profile import Profile, stored_profile
from crewtable.profile.checks import mistakes

PACKAGE = "crewtable_device"
BOOT = "/boot.py"
MOST_NAMED = 5


def parse_profile(stored: bytes) -> Profile | None:
    try:
        profile = stored_profile(json.loads(stored))
    except (ValueError, RecursionError):
        return None
    return profile if profile and not mistakes(profile) else None


class Contents:
    """What a board holds, as far as its top folder shows."""

    def __init__(self, board: Board) -> None:
        self.names = board.names()
        self.main = board.peek(MAIN)
        self.is_interrupted = self.main in (UPDATING, RESTORING)
        starts_table = self.is_interrupted or PACKAGE.encode() in self.main
        self.is_table = self.is_interrupted or f"/{PACKAGE}" in self.names
        self.stored_profile = board.peek(PROFILE) if self.is_table else b""
        self.profile = parse_profile(self.stored_profile)
        if self.is_table:
            self.foreign = [MAIN] if MAIN in self.names and not starts_table else []
        else:
            # All of it, since the firmware would take a file such as settings.json for its own
            lines = board.peek(BOOT).splitlines()
            boots = any(line.strip() and not line.startswith(b"#") for line in lines)
            harmless = (KEPT, SCRATCH) if boots else (KEPT, SCRATCH, BOOT)
            self.foreign = [path for path in self.names if path not in harmless]
        self.own = [path for path in self.names if path not in self.foreign]

    def ask_about_foreign_files(self, user: User) -> None:
        if self.foreign:
            named = ", ".join(self.foreign[:MOST_NAMED]) + ", ..." * (
                len(self.foreign) > MOST_NAMED
            )
            user.agree(
                f"The board holds another program ({named}). It will stop running, and its files"
                f" will be moved to {KEPT} on the board."
            )

    def set_aside(self, board: Board, new_main: bytes, user: User) -> None:
        """Also keeps a table's main.py that differs from the new one: it may have been edited."""
        is_edited = self.main and not self.is_interrupted and self.main != new_main
        paths = self.foreign or ([MAIN] if is_edited else [])
        if not paths:
            return
        if KEPT not in self.names:
            board.channel.run([call("os.mkdir", KEPT)])
        taken = set(board.names(KEPT))
        for path in paths:
            places = (f"{KEPT}{path}{f'.{n}' if n else ''}" for n in count())
            place = next(place for place in places if place not in taken)
            board.channel.run([call("os.rename", path, place)])
            taken.add(place)
            user.tell(f"Moved {path} to {place} on the board.")
