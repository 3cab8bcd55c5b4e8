"""The S3's own USB: the ROM's serial device, and then MicroPython's, which is TinyUSB's CDC."""

from collections import deque
from collections.abc import Callable

from crewtable.sim.clock import Clock

VENDOR, ROM, MICROPYTHON = 0x303A, 0x1001, 0x4001
FIFO_SIZE = 256
WRITE_TIMEOUT_US = 500_000
FRAME_US = 1000
LOADER_DELAY_US = 250_000
ENUMERATION_US = 200_000  # assumed
HOST_BUFFER_BYTES = 4096  # what Linux takes in for a program that does not read


class Usb:
    """`reset_chip` resets all but this. It is told whether to start the loader."""

    def __init__(self, clock: Clock, reset_chip: Callable[[bool], None]) -> None:
        self.on_byte: Callable[[int], bool] | None = None  # False if it has no room for the byte
        self.arrivals = 0  # how often a device has come onto the bus
        self.is_host_asleep = False  # or the cable is out: the chip cannot tell
        self.stalled_us = 0.0  # spent in writes that waited for the host
        self._clock, self._reset_chip = clock, reset_chip
        self._product: int | None = None
        self._listed_us = 0.0
        self._dtr = self._rts = self._wants_loader = self._arrival_due = False
        self._incoming: deque[int] = deque()
        self._fifo = bytearray()
        self._inbox: bytearray | None = None

    @property
    def product(self) -> int | None:
        """The id under which the host lists it, if it does."""
        is_listed = self._clock.now_us >= self._listed_us and not self.is_host_asleep
        return self._product if is_listed else None

    def become(self, product: int | None) -> None:
        """As another device, to which no port is open."""
        self._product, self._listed_us = product, self._clock.now_us + ENUMERATION_US
        self.arrivals += product is not None
        self._dtr = self._rts = self._wants_loader = False
        self._inbox = None
        self._incoming.clear()
        self._fifo.clear()

    def plug_in_again(self) -> None:
        self.is_host_asleep = False
        self.become(self._product)

    def connect(self) -> bytearray:
        self._inbox = bytearray()
        return self._inbox

    def is_connected(self, inbox: bytearray) -> bool:
        return inbox is self._inbox

    def disconnect(self, inbox: bytearray) -> None:
        if inbox is self._inbox:
            self._inbox = None

    def set_lines(self, dtr: bool, rts: bool) -> None:
        if self.is_host_asleep:
            return
        was, self._dtr, self._rts = (self._dtr, self._rts), dtr, rts
        if self._product == MICROPYTHON:
            if was == (False, True) and (dtr, rts) == (True, False):  # both in one request
                self._clock.at(self._clock.now_us + LOADER_DELAY_US, self._start_loader)
        elif not rts:
            self._wants_loader = dtr
        elif not dtr and was != (dtr, rts):
            self._reset_chip(self._wants_loader)

    def _start_loader(self) -> None:
        self.become(ROM)
        self._reset_chip(True)

    @property
    def unsent(self) -> int:
        return len(self._incoming)

    def send_to_device(self, data: bytes) -> None:
        """Unlike a UART it loses nothing: the host waits until the chip has room."""
        self._incoming.extend(data)
        self._await_arrival()

    def drop_unsent(self) -> None:
        self._incoming.clear()

    def transmit(self, data: bytes, spend: Callable[[float], None]) -> None:
        if self._product != MICROPYTHON:
            if self._inbox is not None:
                self._inbox += data
        elif self._dtr:
            self._transmit_to_host(data, spend)
        else:  # taken for no host, so the newest bytes push the oldest out
            self._fifo[:] = (self._fifo + data)[-FIFO_SIZE:]
            self.deliver()

    def _transmit_to_host(self, data: bytes, spend: Callable[[float], None]) -> None:
        waited_us = 0
        while data and waited_us < WRITE_TIMEOUT_US:
            self.deliver()
            if room := FIFO_SIZE - len(self._fifo):
                self._fifo += data[:room]
                data, waited_us = data[room:], 0
            else:
                spend(FRAME_US)
                waited_us += FRAME_US
                self.stalled_us += FRAME_US
        self.deliver()

    def deliver(self) -> None:
        if self._inbox is not None and not self.is_host_asleep:
            room = max(0, HOST_BUFFER_BYTES - len(self._inbox))
            self._inbox += self._fifo[:room]
            del self._fifo[:room]

    def _await_arrival(self) -> None:
        if self._incoming and not self._arrival_due:
            self._arrival_due = True
            self._clock.at(self._clock.now_us + FRAME_US, self._arrive)

    def _arrive(self) -> None:
        self._arrival_due = False
        while self._incoming and (not self.on_byte or self.on_byte(self._incoming[0])):
            self._incoming.popleft()
        self._await_arrival()
