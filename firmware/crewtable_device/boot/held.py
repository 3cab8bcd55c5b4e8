"""The way into the self-test that needs no menu: a button held while the table is switched on."""

from time import sleep_ms

import machine

from crewtable_core import crashes
from crewtable_device import loading
from crewtable_device.boot import watchdog
from crewtable_device.panel.screen import wrap
from crewtable_device.storage import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_device.table.ui import Ui

_LOOK_MS = 10
_HELD_MS = 500  # longer than a floating pin is likely to stay low
_LET_GO_MS = 4000


def run(ui: "Ui", pins: "list[machine.Pin]") -> None:
    """Restarts into the self-test if a held button is let go, which a stuck one never is."""
    # The first ESP32 chips also pass through a watchdog reset when they are switched on.
    cause, has_crashed = machine.reset_cause(), files.size(crashes.STREAK) >= 0
    if cause != machine.PWRON_RESET and (cause != machine.WDT_RESET or has_crashed):
        return
    for _ in range(_HELD_MS // _LOOK_MS):
        pins = [pin for pin in pins if not pin.value()]
        if not pins:
            return
        sleep_ms(_LOOK_MS)
    ui.page(ui.say("self_test"), wrap(ui.say("test_let_go_to_start")), "keys_none")
    feed = watchdog.arm()
    for _ in range(_LET_GO_MS // _LOOK_MS):
        if any(pin.value() for pin in pins):
            machine.RTC().memory(loading.SELF_TEST)
            machine.reset()
        feed()
        ui.screen.step()
        sleep_ms(_LOOK_MS)
