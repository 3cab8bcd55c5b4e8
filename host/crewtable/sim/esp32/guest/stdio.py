"""The streams on UART0, and the built-ins that use them."""

import io

from . import port

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_native_print = print


class Stream(io.IOBase):
    def __init__(self, raw: "Stream | None" = None) -> None:
        self._is_text = raw is not None
        if raw:
            self.buffer = raw

    def write(self, data: "Any", count: int = -1) -> "Any":
        return port.stdout_write(data, count, self._is_text)

    def readinto(self, into: bytearray, count: int = -1) -> int:
        if not 0 <= count <= len(into):
            count = len(into)
        port.stdin_readinto(into, count)
        if self._is_text:
            for index in range(count):
                if into[index] == 13:
                    into[index] = 10
        return count

    def read(self, count: int = -1) -> "Any":
        while count < 0:  # the port waits for an end of file, which never comes
            port.wait_tick()
        data = bytearray(count)
        self.readinto(data)
        return str(data, "utf-8") if self._is_text else bytes(data)

    def readline(self, limit: "int | None" = -1) -> "Any":
        line = bytearray()
        byte = bytearray(1)
        while byte[0] != 10 and len(line) != limit:
            self.readinto(byte)
            line += byte
        return str(line, "utf-8") if self._is_text else bytes(line)


# The port's stdin, stdout and stderr are one stream too.
stream = Stream(Stream())


def print_to_uart(*values: object, **options: "Any") -> None:
    options.setdefault("file", stream)
    _native_print(*values, **options)


def input_from_uart(prompt: str = "") -> "Any":
    stream.write(prompt)
    line = stream.readline()
    stream.write(line)
    return line[:-1]
