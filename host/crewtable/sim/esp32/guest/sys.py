"""`sys` with the UART as its streams."""

import sys

from .stdio import stream

platform = "esp32"
modules = sys.modules
stdin = stdout = stderr = stream


def print_exception(error: BaseException, file: object = stream) -> None:
    sys.print_exception(error, file)  # type: ignore[attr-defined]


def __getattr__(name: str) -> object:
    return getattr(sys, name)
