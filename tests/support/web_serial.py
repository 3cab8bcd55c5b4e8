"""Bridges a page's Web Serial to a virtual board, with DTR and RTS."""

from base64 import b64decode, b64encode
from pathlib import Path

from serial import SerialException

from crewtable.sim.esp32 import usb

CP2102 = 0x10C4, 0xEA60
QUIET_MS = 5
NATIVE_QUIET_MS = 500  # there a block arrives all at once, after its time on the UART
RESET_MS = 50
LONGEST_COMMAND_MS = 120_000


class Cable:
    """The far end of web_serial.js. The board runs only inside a call."""

    def __init__(self, page, board, native=False):
        self.board, self.native = board, native
        self.chosen = 0
        self.refusals = {}  # the name of a DOMException, by call
        self.pull_when = lambda: False
        self.port = None
        page.expose_function("cable", self._call)
        page.add_init_script(path=Path(__file__).with_suffix(".js"))

    def _call(self, name, *arguments):
        if name in self.refusals:
            return {"error": self.refusals[name]}
        if self.port and self.pull_when():
            self.port.pull_cable()
            self.board.esp32.power_off()
        try:
            answer = getattr(self, f"_{name}")(*arguments) or {}
            return answer | {"said": b64encode(self._listen()).decode()}
        except SerialException:
            self.port = None
            return {"error": "NetworkError", "lost": True}

    def _listen(self):
        said = b""
        while self.port and (piece := self.port.read_all()):
            said += piece
            if self.board.esp32.state != "download":  # only the loader is sure to fall silent
                break
            self.board.esp32.run(NATIVE_QUIET_MS if self.native else QUIET_MS)
        return said

    def _choose(self):
        self.chosen += 1
        vendor, product = (usb.VENDOR, self.board.esp32.usb.product) if self.native else CP2102
        return {"ids": {"usbVendorId": vendor, "usbProductId": product}}

    def _open(self, baud):
        assert baud == 115_200
        self.port = self.board.esp32.serial(native=self.native)

    def _close(self):
        self.port.close()
        self.port = None

    def _signal(self, dtr, rts):
        """One line after the other, as the specification has it."""
        if dtr is not None:
            self.port.dtr = dtr
        if rts is not None:
            self.port.rts = rts
        self.board.esp32.run(RESET_MS)

    def _write(self, encoded):
        esp32 = self.board.esp32
        self.port.write(b64decode(encoded))
        self.port.flush()
        if esp32.state == "download":
            esp32.run_until(lambda: self.port.in_waiting, LONGEST_COMMAND_MS)
