"""`select.poll` for the UART's streams."""

from . import port
from .time import ticks_diff

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

POLLIN = 1
POLLOUT = 4
POLLERR = 8
POLLHUP = 16

_NOTHING = iter(())


class _Events(tuple):  # type: ignore[type-arg]
    """Passes for the port's iterator, and a `for` loop over it allocates nothing."""

    def __next__(self) -> "Any":
        return self[0]


class poll:  # noqa: N801
    def __init__(self) -> None:
        self._masks: dict[object, int] = {}
        self._prepare()

    def register(self, stream: object, mask: int = POLLIN | POLLOUT) -> None:
        self._masks[stream] = mask
        self._prepare()

    modify = register

    def unregister(self, stream: object) -> None:
        self._masks.pop(stream, None)
        self._prepare()

    def ipoll(self, timeout_ms: "int | None" = -1) -> "Any":
        events = self._with_input if port.stdin_ready() else self._without_input
        if events is _NOTHING and timeout_ms != 0:
            start = port.ticks_ms()
            while events is _NOTHING and not 0 <= (timeout_ms or -1) <= ticks_diff(
                port.ticks_ms(), start
            ):
                port.wait_tick()
                events = self._with_input if port.stdin_ready() else self._without_input
        return events

    def poll(self, timeout_ms: "int | None" = -1) -> "list[Any]":
        return list(self.ipoll(timeout_ms))

    def _prepare(self) -> None:
        self._with_input = self._events(POLLIN | POLLOUT)
        self._without_input = self._events(POLLOUT)

    def _events(self, ready: int) -> "Any":
        events = [(stream, mask & ready) for stream, mask in self._masks.items() if mask & ready]
        return _Events(events) if events else _NOTHING
