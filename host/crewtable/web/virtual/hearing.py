"""Listens in on the link, to know when its public view has caught up with the table."""

from crewtable.sim.table import VirtualTable
from crewtable_core import wire

QUIET_TICKS = 6  # the table would have begun to answer by then, had anything changed


class HeardPort:
    timeout: float | None

    def __init__(self, table: VirtualTable) -> None:
        self._table = table
        self._port = table.esp32.serial()
        self.timeout = self._port.timeout
        self._is_watching = self._is_current = False
        self._stirred_at = table.ticks
        self._screen = table.board.oled.changes

    def read(self, size: int, /) -> bytes:
        self._port.timeout = self.timeout
        if data := self._port.read(size):
            self._stirred_at = self._table.ticks
        return data

    def write(self, data: bytes, /) -> int:
        frame = wire.decode(data.strip())
        self._is_watching = bool(frame and frame[0] == wire.WATCH)
        self._stirred_at = self._table.ticks
        return self._port.write(data)

    def doubt(self, *, restarted: bool = False) -> None:
        """Something was done at the table. A restart makes it forget that it is watched."""
        self._is_current, self._stirred_at = False, self._table.ticks
        self._is_watching &= not restarted

    def is_current(self) -> bool:
        """Whether the view and the screen both show all that was done."""
        table = self._table
        if self._screen != table.board.oled.changes:
            self._screen, self._stirred_at = table.board.oled.changes, table.ticks
        self._is_current |= self._is_watching and table.ticks - self._stirred_at >= QUIET_TICKS
        return self._is_current
