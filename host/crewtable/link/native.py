"""A chip's own USB, which leaves the bus at each reset and may come back under another name.

MicroPython and the ROM's loader are different devices to the computer.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from time import sleep
from typing import Any

from serial import SerialTimeoutException
from serial.tools.list_ports_common import ListPortInfo

from crewtable.link import listing

LOADERS = (0x1001, 0x0009)  # the ROM's product ids: USB Serial/JTAG, and USB-OTG
ESPRESSIFS_BRIDGE = 0x1002
LOOK_S = 0.1
RETURN_S = 8.0
LEAVING_S = 3.0  # after a reset, the old device can linger until MicroPython starts again

Wanted = Callable[[ListPortInfo], bool]


def is_loader(port: ListPortInfo) -> bool:
    """A program that leaves the USB alone looks the same."""
    return port.pid in LOADERS


def is_program(port: ListPortInfo) -> bool:
    return not is_loader(port)


def _is_native(port: ListPortInfo) -> bool:
    return port.vid == listing.ESPRESSIF and port.pid != ESPRESSIFS_BRIDGE


def _mac(port: ListPortInfo) -> str:
    """The ROM writes it with colons. MicroPython adds two bytes that it has not set."""
    return re.sub("[^0-9a-f]", "", (port.serial_number or "").lower())[:12]


def _is_same_board(one: ListPortInfo, other: ListPortInfo) -> bool:
    if one.pid == other.pid and _mac(one) != _mac(other):
        return False
    if one.location and other.location:  # what follows a colon is the interface
        return one.location.partition(":")[0] == other.location.partition(":")[0]
    return _mac(one) == _mac(other) != "" or one.device == other.device


class Plug:
    """Where one board is. Behind a bridge chip, it stays where it was."""

    def __init__(self, name: str) -> None:
        port = listing.look_up(name)
        self.name = name
        self.native = port if port and _is_native(port) else None

    def looks(self, wanted: Wanted, seconds: float) -> Iterator[None]:
        """Yields whenever the board is there as wanted, with `name` up to date."""
        for _ in range(round(seconds / LOOK_S)):
            if not self.native:
                yield
            else:
                for port in filter(_is_native, listing.listed()):
                    if _is_same_board(self.native, port) and wanted(port):
                        self.native, self.name = port, port.device
                        yield
            sleep(LOOK_S)

    def find(self, wanted: Wanted = bool, seconds: float = RETURN_S) -> bool:
        return any(True for _ in self.looks(wanted, seconds))


class NativePort:
    """Stays open across a reset, as a bridge's port does. What was on its way is lost."""

    def __init__(self, plug: Plug, open_port: Callable[[], Any]) -> None:
        self.returns = 0
        self._plug, self._open = plug, open_port
        self.serial = open_port()

    @property
    def timeout(self) -> float | None:
        timeout: float | None = self.serial.timeout
        return timeout

    @timeout.setter
    def timeout(self, seconds: float | None) -> None:
        with self._following():  # pyserial keeps the value even if the port has gone
            self.serial.timeout = seconds

    @property
    def in_waiting(self) -> int:
        with self._following():
            return int(self.serial.in_waiting)
        return 0

    def read(self, size: int) -> bytes:
        with self._following():
            return bytes(self.serial.read(size))
        return b""

    def write(self, data: bytes) -> int:
        with self._following():
            self.serial.write(data)
        return len(data)

    @contextmanager
    def _following(self) -> Iterator[None]:
        try:
            yield
        except SerialTimeoutException:  # it is there, but takes nothing
            raise
        except OSError:
            if not (self.serial.is_open and self._reopen()):
                raise

    def _reopen(self) -> bool:
        timeout, was = self.timeout, self._plug.native
        close_without_reset(self.serial)  # or Linux would hold its name back
        # The ROM's device shows for a moment at each start. Opening that could reset the chip.
        for _ in self._plug.looks(is_program if was and is_program(was) else bool, RETURN_S):
            with suppress(OSError):  # it may be listed before it may be opened
                self.serial = self._open()
                self.serial.timeout = timeout
                self.returns += 1
                return True
        return False


def close_without_reset(port: Any) -> None:
    with suppress(OSError):  # a pty has no such lines, and a pulled cable none left
        port.rts = False
        port.dtr = False
    with suppress(OSError):
        port.close()


@contextmanager
def restarting(port: object) -> Iterator[None]:
    """Around a reset. Waits for a native port to come back, so that the next command finds it."""
    if not isinstance(port, NativePort):
        yield
        return
    returns = port.returns
    with suppress(OSError):  # the work is done, whether it comes back or not
        yield
        port.timeout = LOOK_S
        for _ in range(round(LEAVING_S / LOOK_S)):
            if port.returns == returns:
                port.read(1)
