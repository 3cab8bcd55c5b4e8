"""The one place that imports by name. A name is that of a module within this package."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SCENE = 0
TOOL = 1  # a menu, a host's call or the like
_PACKAGE = "crewtable_device."
_borrowed: "tuple[list[str], ...]" = [], []  # the modules that came with the scene, and the tool


def load(name: str) -> "Any":
    """For good: what the profile or the settings choose, such as a driver or the game."""
    _give_back(SCENE)
    return __import__(_PACKAGE + name, None, None, ("",))


def borrow(name: str, slot: int = TOOL) -> "Any":
    """It stays loaded until another takes its slot. A new scene unloads the tool as well."""
    if _PACKAGE + name not in sys.modules:
        _give_back(slot)
    before = list(sys.modules)
    try:
        return __import__(_PACKAGE + name, None, None, ("",))
    finally:
        _borrowed[slot].extend(each for each in sys.modules if each not in before)


def forget(name: str) -> None:
    """Code that is still in use lives on until it is done."""
    del sys.modules[name]
    package, _, leaf = name.rpartition(".")
    if hasattr(sys.modules.get(package), leaf):
        delattr(sys.modules[package], leaf)


def _give_back(slot: int) -> None:
    for names in _borrowed[slot:]:
        while names:
            forget(names.pop())
