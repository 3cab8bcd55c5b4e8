"""`micropython`, with Ctrl-C taken from the UART."""

import micropython  # type: ignore[import-not-found]

from . import port


def kbd_intr(char: int) -> None:
    port.call("kbd_intr", char)


def __getattr__(name: str) -> object:
    return getattr(micropython, name)
