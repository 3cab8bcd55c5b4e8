"""Runs whole commands in this process against a virtual table, and times them by its clock."""

from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from typing import Any
from unittest.mock import patch

import mpremote.main
from click.testing import CliRunner

from crewtable.cli import main
from crewtable.link import ports
from crewtable.sim.table import VirtualTable


def crewtable_s(table: VirtualTable, *arguments: str | Path) -> float:
    """The host's own computing is not counted."""
    started_ms = table.now_ms
    with patch.object(ports, "open_port", lambda _: table.esp32.serial()):
        words = [*map(str, arguments), "--port", "virtual"]
        result = CliRunner().invoke(main, words, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return (table.now_ms - started_ms) / 1000


def mpremote_s(table: VirtualTable, *arguments: str | Path) -> float:
    """Its sleeps pass on the table's clock."""
    port: Any = table.esp32.serial(timeout=None)
    port.inWaiting, port.isOpen = lambda: port.in_waiting, lambda: True
    started_ms = table.now_ms
    with (
        patch("serial.serial_for_url", return_value=port),
        patch("sys.argv", ["mpremote", "connect", "virtual", *map(str, arguments)]),
        patch("mpremote.transport_serial.time") as clock,
        redirect_stdout(StringIO()),
    ):
        clock.sleep = lambda seconds: table.esp32.run(1000 * seconds)
        clock.monotonic = clock.time = lambda: table.now_ms / 1000
        assert mpremote.main.main() == 0
    return (table.now_ms - started_ms) / 1000
