"""Runs the table under a watchdog, and leaves it quiet when a Ctrl-C hands over to the REPL."""

import gc
from time import ticks_diff, ticks_ms

import machine

from crewtable_device import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from crewtable_device.table import Table

STREAK = "/streak"  # exists from a crash until the table has proved sound
_RUNNING = b"running"  # in RTC memory, which outlasts a reset but not a loss of power
WATCHDOG_MS = 8000
# The watchdog cannot be stopped. ESP-IDF multiplies this by four, in 32 bits.
_A_WEEK_MS = 604_800_000
_PROBATION_MS = 10_000
# While modules load. Or they end up strewn among garbage, and no free piece is over 3 KB.
_COLLECT_EVERY_BYTES = 12_000


def start() -> None:
    table, rtc = None, machine.RTC()
    try:
        feed = machine.WDT(timeout=WATCHDOG_MS).feed
        machine.freq(240_000_000)
        gc.threshold(_COLLECT_EVERY_BYTES)
        notice = None
        # The first ESP32 chips also pass through a watchdog reset when they are switched on.
        hung = machine.reset_cause() == machine.WDT_RESET and rtc.memory() == _RUNNING
        rtc.memory(_RUNNING)
        if hung or files.size(STREAK) >= 0:
            from crewtable_device.recovery import remedy

            notice = remedy(hung)
            del remedy  # or its module would stay on the heap
            if not notice:
                return
        from crewtable_device.table import Table

        table = Table()
        table.start_game()
        if notice:
            table.notify(table.say(notice))
            feed = _on_probation(table, feed)
        gc.threshold(table.game.threshold)
        table.run(feed)
    except Exception as error:
        from crewtable_device.recovery import after_crash

        after_crash(error, table)
    finally:
        # First, because MicroPython raises a second Ctrl-C only at a jump.
        machine.WDT(timeout=_A_WEEK_MS)
        rtc.memory(b"")
        if table:
            table.switch_off()


def _on_probation(table: "Table", feed: "Callable[[], None]") -> "Callable[[], None]":
    began, passed = ticks_ms(), False

    def feed_and_judge() -> None:
        nonlocal passed
        feed()
        if not passed and ticks_diff(ticks_ms(), began) > _PROBATION_MS and table.game.may_stall():
            passed = True
            files.remove(STREAK)

    return feed_and_judge
