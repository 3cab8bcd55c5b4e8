"""A fixed piece of computing, by which the simulator and `doctor --bench` time an interpreter."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Measured against MicroPython's pystone benchmark, on the 32-bit build under qemu.
PYSTONES_PER_WORKLOAD = 3.0


class Tally:
    def __init__(self) -> None:
        self.total = 0
        self.counts = [0] * 8
        self.names = {"ace": 1, "king": 2}

    def add(self, value: int) -> None:
        self.counts[value & 7] = value
        self.total = (self.total + value * 3) % 1009


def workload(tally: Tally = Tally(), length: "Any" = len) -> None:  # noqa: B008
    """Calls, attributes, indexing and arithmetic. Changing it changes `PYSTONES_PER_WORKLOAD`.

    It allocates nothing, since the heap is the firmware's, and reads no globals, whose cost
    depends on how full this module's dictionary is.
    """
    for turn in range(25):
        name = "ace" if turn & 1 else "king"
        tally.add(turn + tally.names[name])
        if tally.total > length(tally.counts) and name != "queen":
            tally.add(tally.counts[3] >> 1)
