"""The board under examination: its profile, and the firmware's measurements by name."""

from typing import Any

from crewtable.doctor.findings import Wires
from crewtable.errors import CrewtableError
from crewtable.link.repl import SILENCE_S, RemoteError, Repl
from crewtable.profile import stored_profile
from crewtable_core.chips import Chip

SET_UP = f"""
import machine, os
machine.freq({Chip.cpu_hz})
from crewtable_device.loading import load
files = load("storage.files")
air, bus, panel, storage = [load("diagnosis." + name) for name in "air bus panel storage".split()]
profile = load("boot.wiring").read_profile()
"""


class Board:
    def __init__(self, repl: Repl) -> None:
        self.repl = repl
        try:
            repl.run(SET_UP)
            stored = repl.value("profile")
        except RemoteError:
            stored = None
        if not (profile := stored_profile(stored)):
            raise CrewtableError(
                "The table's firmware is missing, incomplete or from another release. Install it"
                " with `crewtable flash`."
            )
        self.profile = profile
        self.firmware = str(stored.get("firmware"))
        self.wires = Wires(self.profile)
        self.facts: dict[str, Any] = {}

    def ask(self, expression: str, waits_s: float = 0) -> Any:
        return self.repl.value(expression, SILENCE_S + waits_s)

    def measure(self, name: str, expression: str) -> Any:
        """Also keeps the answer for the support report."""
        self.facts[name] = self.ask(expression)
        return self.facts[name]
