import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from rich.console import Console

from crewtable.cli.sim import runtime_option
from crewtable.demo.evening import evening
from crewtable.demo.terminal import render
from crewtable.errors import CrewtableError
from crewtable.profile import load_profile
from crewtable.sim.esp32 import PortServer
from crewtable.sim.table import VirtualTable

READING_S = 3
WIDTH = 78


def _show_command(console: Console, logbook: Path, *arguments: str) -> None:
    console.print(f"\n$ crewtable {' '.join(arguments)}", style="bold")
    program = sys.executable, "-m", "crewtable", *arguments, "--logbook", str(logbook)
    if subprocess.run(program).returncode:
        raise CrewtableError(f"The demo's `crewtable {arguments[0]}` failed.")


@click.command()
@runtime_option
def command(runtime: str) -> None:
    """Watch a crew play on a virtual table, then sync it. Your own logbook is not touched."""
    console = Console(width=WIDTH, markup=False, highlight=False)
    with VirtualTable(load_profile("table"), runtime) as table:
        console.print(
            "crewtable is a card table that referees. Its real firmware is running here on"
            f" {table.esp32.runtime}, against simulated card readers, lights and screen."
        )
        for number, moment in enumerate(evening(table), 1):
            console.print(f"\n{number}. {moment.caption}", style="bold")
            console.print(render(table))
            time.sleep(READING_S if console.is_terminal else 0)
        console.print("\nA computer now copies the table's journal over its serial port.")
        with TemporaryDirectory() as folder, PortServer(table.esp32).start() as server:
            logbook = Path(folder) / "logbook.sqlite"
            _show_command(console, logbook, "sync", "--port", server.port)
            _show_command(console, logbook, "logs")
    console.print(f"\nTo play it yourself in a browser, run: {sys.argv[0]} serve")
