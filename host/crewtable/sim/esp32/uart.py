"""UART0 and the cable to the host: line rate, the input ring, the output FIFO and faults."""

from collections import deque
from collections.abc import Callable
from random import Random

from crewtable.sim.clock import Clock

RING_SIZE = 259  # MicroPython's 260-byte ring keeps one slot empty
FIFO_SIZE = 128

Fault = Callable[[bytes], bytes]


class LineNoise:
    """A fault that loses, flips a bit of, or repeats each byte with the given chances."""

    def __init__(self, lose: float = 0, flip: float = 0, repeat: float = 0, seed: int = 0) -> None:
        self._lose, self._flip, self._repeat = lose, flip, repeat
        self._random = Random(seed)

    def __call__(self, data: bytes) -> bytes:
        chance = self._random.random
        result = bytearray()
        for byte in data:
            if chance() < self._flip:
                byte ^= 1 << self._random.randrange(8)
            if chance() >= self._lose:
                result += bytes([byte]) * (2 if chance() < self._repeat else 1)
        return bytes(result)


class Uart:
    def __init__(self, clock: Clock, byte_us: float) -> None:
        self.to_device_fault: Fault | None = None
        self.to_host_fault: Fault | None = None
        self.on_byte: Callable[[int], object] | None = None  # None while nothing listens
        self._clock = clock
        self.byte_us = self._default_byte_us = byte_us
        self._incoming: deque[int] = deque()
        self._arrival_due = False
        self._fifo = bytearray()
        self._fifo_empty_us = 0.0
        self._inbox: bytearray | None = None

    def connect(self) -> bytearray:
        """The buffer in which output arrives from now on, in place of any earlier one."""
        self.deliver()
        self._inbox = bytearray()
        return self._inbox

    def is_connected(self, inbox: bytearray) -> bool:
        """A bridge chip stays on the bus, whatever the ESP32 does."""
        return True

    def disconnect(self, inbox: bytearray) -> None:
        if inbox is self._inbox:
            self._inbox = None

    @property
    def unsent(self) -> int:
        """Bytes from the host that are still on their way."""
        return len(self._incoming)

    def send_to_device(self, data: bytes) -> None:
        self._incoming.extend(self.to_device_fault(data) if self.to_device_fault else data)
        self._await_arrival()

    def drop_unsent(self) -> None:
        self._incoming.clear()

    def transmit(self, data: bytes) -> None:
        """Blocks while the FIFO is full."""
        for start in range(0, len(data), FIFO_SIZE):
            piece = data[start : start + FIFO_SIZE]
            room_us = self._fifo_empty_us - (FIFO_SIZE - len(piece)) * self.byte_us
            self._clock.advance(max(0.0, room_us - self._clock.now_us))
            self.deliver()
            self._fifo += piece
            begin_us = max(self._fifo_empty_us, self._clock.now_us)
            self._fifo_empty_us = begin_us + len(piece) * self.byte_us

    def deliver(self) -> None:
        """Moves the output that has crossed the line by now to the host."""
        waiting = -((self._clock.now_us - self._fifo_empty_us + 1e-3) // self.byte_us)
        count = len(self._fifo) - max(0, int(waiting))
        if count > 0:
            data = bytes(self._fifo[:count])
            del self._fifo[:count]
            if self._inbox is not None:
                self._inbox += self.to_host_fault(data) if self.to_host_fault else data

    def reset(self) -> None:
        self.deliver()
        self._fifo.clear()
        self._fifo_empty_us = self._clock.now_us
        self.byte_us = self._default_byte_us
        self.on_byte = None

    def set_baud(self, baud: int) -> None:
        """Once the FIFO is empty, and until the next reset. The host is taken to follow."""
        self._clock.advance(max(0.0, self._fifo_empty_us - self._clock.now_us))
        self.deliver()
        self.byte_us = 10e6 / baud

    def _await_arrival(self) -> None:
        if self._incoming and not self._arrival_due:
            self._arrival_due = True
            self._clock.at(self._clock.now_us + self.byte_us, self._arrive)

    def _arrive(self) -> None:
        self._arrival_due = False
        if self._incoming:
            byte = self._incoming.popleft()
            self._await_arrival()
            if self.on_byte:
                self.on_byte(byte)
