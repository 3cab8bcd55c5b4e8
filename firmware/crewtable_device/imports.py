"""Spares six path look-ups at each import of `os`, `time` or the like.

MicroPython would search the flash every time, in case a file replaces the module.
"""

import sys

import crewtable_core  # noqa: F401  (loaded now, while the search path still leads to it)
from crewtable_core.module_file import MOUNT


class QuickImports:
    def __enter__(self) -> None:
        self._search_path = sys.path[:]
        sys.path[:] = [
            MOUNT if MOUNT in sys.path else ".frozen"
        ]  # if empty, sys.modules is ignored

    def __exit__(self, *_: object) -> None:
        sys.path[:] = self._search_path
