"""`sys` with the UART as its streams."""

import io
import sys

from . import port
from .stdio import stream

platform = "esp32"
modules = sys.modules
stdin = stdout = stderr = stream


def print_exception(error: BaseException, file: "io.IOBase" = stream) -> None:
    text = io.StringIO()
    sys.print_exception(error, text)  # type: ignore[attr-defined]
    port.call("exception_printed", text.getvalue())
    file.write(text.getvalue())


def __getattr__(name: str) -> object:
    return getattr(sys, name)
