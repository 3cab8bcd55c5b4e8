"""Asks, and restarts into the self-test, which then has the whole heap."""

import machine

from crewtable_device import loading
from crewtable_device.panel.screen import wrap
from crewtable_device.table.menus import Question

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_device.table.context import Table


def ask(table: "Table") -> None:
    def restart() -> None:
        table.switch_off()
        machine.RTC().memory(loading.SELF_TEST)
        machine.reset()

    Question(table, table.ui.say("self_test"), wrap(table.ui.say("self_test_costs")), restart)
