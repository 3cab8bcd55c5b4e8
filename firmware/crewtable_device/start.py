"""Starts the table, and leaves it quiet when a Ctrl-C hands over to the REPL."""

import machine

from crewtable_device.table import Table


def start() -> None:
    machine.freq(240_000_000)
    table = Table()
    try:
        table.start_game()
        table.run(lambda: None)
    finally:
        table.switch_off()
