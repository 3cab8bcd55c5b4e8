"""Restarts a table that hangs."""

import machine

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_TIMEOUT_MS = 8000
_A_WEEK_MS = 604_800_000  # ESP-IDF multiplies this by four, in 32 bits


def arm() -> "Callable[[], None]":
    """Returns the function that feeds it."""
    return machine.WDT(timeout=_TIMEOUT_MS).feed


def stand_down() -> None:
    """It cannot be stopped, so it is given a week."""
    machine.WDT(timeout=_A_WEEK_MS)
