"""Bridges a page's Web Serial to a virtual board, with DTR and RTS."""

from base64 import b64decode, b64encode
from pathlib import Path

CP2102 = {"usbVendorId": 0x10C4, "usbProductId": 0xEA60}
QUIET_MS = 5
RESET_MS = 50
LONGEST_COMMAND_MS = 120_000


class Cable:
    """The far end of web_serial.js. The board runs only inside a call."""

    def __init__(self, page, board, ids=CP2102):
        self.board, self.ids = board, ids
        self.chosen = 0
        self.refusals = {}  # the name of a DOMException, by call
        self.has_auto_reset = True
        self.pull_when = lambda: False
        self.port = None
        self._levels = True, True
        page.expose_function("cable", self._call)
        page.add_init_script(path=Path(__file__).with_suffix(".js"))

    def hold_boot(self):
        """Starts the loader by hand, on a board whose port cannot reset it."""
        self.has_auto_reset = False
        self.board.esp32.set_control_lines(dtr=True, rts=False)
        self.board.esp32.reset()
        self.board.esp32.run(RESET_MS)

    def _call(self, name, *arguments):
        if name in self.refusals:
            return {"error": self.refusals[name]}
        if self.port and self.pull_when():
            self.port.pull_cable()
            self.port = None
            self.board.esp32.power_off()
            return {"error": "NetworkError", "lost": True}
        answer = getattr(self, f"_{name}")(*arguments) or {}
        return answer | {"said": b64encode(self._listen()).decode() if self.port else ""}

    def _listen(self):
        said = b""
        while piece := self.port.read_all():
            said += piece
            self.board.esp32.run(QUIET_MS)
        return said

    def _choose(self):
        self.chosen += 1
        return {"ids": self.ids}

    def _open(self, baud):
        assert baud == 115_200
        self.port = self.board.esp32.serial()
        self._levels = True, True

    def _close(self):
        self.port.close()
        self.port = None

    def _signal(self, *levels):
        self._levels = [
            old if new is None else new for old, new in zip(self._levels, levels, strict=True)
        ]
        if self.has_auto_reset:
            self.board.esp32.set_control_lines(*self._levels)
        self.board.esp32.run(RESET_MS)

    def _write(self, encoded):
        esp32, data = self.board.esp32, b64decode(encoded)
        self.port.write(data)
        self.port.flush()
        if esp32.state == "download":
            esp32.run_until(lambda: self.port.in_waiting, LONGEST_COMMAND_MS)
