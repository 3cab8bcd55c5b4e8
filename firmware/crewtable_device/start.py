"""Starts the table, and leaves it quiet when a Ctrl-C hands over to the REPL."""

import json

import machine

from crewtable_device import files
from crewtable_device.table import Table

PROFILE = "/profile.json"


def start() -> None:
    machine.freq(240_000_000)
    table = Table(json.loads(files.read(PROFILE)))
    try:
        table.start_game()
        table.run(lambda: None)
    finally:
        table.switch_off()
