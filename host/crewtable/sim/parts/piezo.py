"""A passive piezo, which sounds only while its pin swings."""

from collections.abc import Callable


class Piezo:
    def __init__(self) -> None:
        self.hz = 0
        self.connected = True
        self.on_change: list[Callable[[], object]] = []

    def drive(self, hz: int) -> None:
        hz = hz if self.connected else 0
        if hz != self.hz:
            self.hz = hz
            for callback in self.on_change:
                callback()
