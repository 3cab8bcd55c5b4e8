"""When a write finds no space: play halts, and the link stays up until a sync has made room."""

import machine

from crewtable_device import screen
from crewtable_device.scene import Game, Scene
from crewtable_device.start import WATCHDOG_MS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_device.table import Table


class _Full(Game, Scene):
    def __init__(self, table: "Table") -> None:
        self.table = table
        self.scene = self

    def status(self) -> str:
        return "playing" if self.table.store.entry else "idle"

    def may_stall(self) -> bool:
        return True

    def public_view(self) -> bytes:
        return b""

    def draw(self) -> None:
        self.table.page("crewtable", screen.wrap(self.table.say("storage_full")), "keys_none")


def wait_for_room(table: "Table") -> None:
    """Saves what was pending and restarts. It returns only if space was not the trouble."""
    store, feed = table.store, machine.WDT(timeout=WATCHDOG_MS).feed
    store.measure()
    if not store.is_full():
        return

    def feed_and_retry() -> None:
        feed()
        if store.first < store.confirmed:
            store.free()
        if not store.is_full():
            store.write()
            machine.reset()

    table.game = _Full(table)
    table.moved_on()
    table.refresh()
    table.run(feed_and_retry)
