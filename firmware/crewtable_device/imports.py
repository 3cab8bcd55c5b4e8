"""Makes imports quick. On littlefs, looking a path up takes longer than loading a module.

MicroPython looks four times for each module of ours, and six times at each import of `os`,
`time` or the like, in case a file replaces it. This leaves two looks, and none.
"""

import os
import sys

import vfs

import crewtable_core
import crewtable_device

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MOUNT = "/import"


def _find_packages_in(folder: str, *packages: "Any") -> None:
    for package in packages:
        package.__path__ = folder + package.__name__


class QuickImports:
    """Passes for a filesystem that takes every module to be compiled, if this one is."""

    def __enter__(self) -> None:
        self._search_path = sys.path[:]
        sys.path[:] = [".frozen"]  # an empty one would turn sys.modules off
        if __file__.endswith(".mpy"):
            self.open = open
            self._answers: Any = {"mpy": lambda _: (0,) * 10, ".py": None}  # a file; an error
            vfs.mount(self, _MOUNT)
            _find_packages_in(_MOUNT + "/", crewtable_core, crewtable_device)

    def __exit__(self, *_: object) -> None:
        sys.path[:] = self._search_path
        if __file__.endswith(".mpy"):
            _find_packages_in("/", crewtable_core, crewtable_device)
            vfs.umount(_MOUNT)

    def mount(self, *_: bool) -> None:
        pass

    umount = mount

    def stat(self, path: str) -> "Any":
        """It must not branch: a Ctrl-C is raised at jumps, and here it would be swallowed."""
        return self._answers.get(path[-3:], os.stat)(path)
