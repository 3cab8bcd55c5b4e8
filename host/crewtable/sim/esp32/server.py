"""Offers the virtual ESP32's port to other programs, as a pty or a loopback socket."""

import os
import socket
import sys
import threading
import time
from contextlib import suppress
from typing import Self

from crewtable.sim.esp32.device import Esp32
from crewtable.sim.esp32.rom_loader import SYNC_REQUEST
from crewtable_core import wire

STEP_MS = 5
LOADER_START_MS = 50
MAX_LAG_S = 0.1
GREETINGS = (
    b"\r\x03",
    b"%c\n@1" % wire.ALL_READ,
    b"\n@1",
)  # mpremote's, the link's, and an older link's
MAX_UNSENT = 4096  # past this the writer is made to wait, as by a real port's driver


class PortServer:
    """Hold `lock` to touch the board or the ESP32 while this serves.

    A native port lasts only until the chip leaves the bus, and is silent from then on.
    """

    def __init__(
        self, esp32: Esp32, use_socket: bool = False, real_time: bool = True, native: bool = False
    ) -> None:
        self.esp32 = esp32
        self.real_time = real_time
        self.lock = threading.RLock()
        self._end = _Socket() if use_socket or sys.platform == "win32" else _Pty()
        self.port = self._end.name
        self._line, self._set_lines = esp32.socket(native)
        self._inbox = self._line.connect()
        self._due = time.monotonic()
        self._stopping = threading.Event()
        self._thread: threading.Thread | None = None
        self._error: Exception | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def step(self) -> None:
        """Runs the board for a few milliseconds and carries bytes both ways."""
        line = self._line
        with self.lock:
            if line.unsent < MAX_UNSENT:
                data = self._end.receive()
                self._stand_in_for_control_lines(data)
                line.send_to_device(data)
            self.esp32.run(STEP_MS)
            line.deliver()
            if self._inbox:
                self._end.send(bytes(self._inbox))
                self._inbox.clear()
        now = time.monotonic()
        self._due = max(self._due + STEP_MS / 1000, now - MAX_LAG_S) if self.real_time else now
        # Even a board that is behind sleeps a moment, or nobody else would ever get the lock.
        time.sleep(max(self._due - now, 1e-5))

    def _stand_in_for_control_lines(self, data: bytes) -> None:
        """With no DTR or RTS, esptool's greeting starts the loader and any other ends it."""
        esp32 = self.esp32
        if SYNC_REQUEST in data:
            self._line.drop_unsent()
            for dtr in (True, False, True):  # which suits both the bridge and the ROM's device
                self._set_lines(dtr, not dtr)
            esp32.run(LOADER_START_MS)
            self._line.deliver()
            self._inbox.clear()  # esptool drops the ROM's message before it greets
            self._set_lines(False, False)
        elif esp32.state == "download" and data.startswith(GREETINGS) and data.isascii():
            esp32.reset()

    def serve(self) -> None:
        """Steps until `stop` or `close`."""
        while not self._stopping.is_set():
            self.step()

    def start(self) -> Self:
        """Serves on a thread. If that fails, `close` raises the error."""
        self._thread = threading.Thread(target=self._serve_on_thread, name="port", daemon=True)
        self._thread.start()
        return self

    def stop(self) -> None:
        self._stopping.set()

    def close(self) -> None:
        self.stop()
        if self._thread:
            self._thread.join()
        self._line.disconnect(self._inbox)
        self._end.close()
        if self._error:
            raise self._error

    def _serve_on_thread(self) -> None:
        try:
            self.serve()
        except Exception as error:
            self._error = error
            self._end.close()


class _Pty:
    def __init__(self) -> None:
        import tty

        # Our own handle on the far end keeps the pty alive between clients.
        self._descriptors = list(os.openpty())
        self._master, far_end = self._descriptors
        tty.setraw(far_end)
        os.set_blocking(self._master, False)
        self.name = os.ttyname(far_end)

    def receive(self) -> bytes:
        with suppress(BlockingIOError):
            return os.read(self._master, MAX_UNSENT)
        return b""

    def send(self, data: bytes) -> None:
        with suppress(BlockingIOError):  # a UART does not wait for a reader
            os.write(self._master, data)

    def close(self) -> None:
        while self._descriptors:
            os.close(self._descriptors.pop())


class _Socket:
    """One client at a time; the next waits until that one has gone."""

    def __init__(self) -> None:
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._listener.setblocking(False)
        self._client: socket.socket | None = None
        self.name = f"socket://127.0.0.1:{self._listener.getsockname()[1]}"

    def receive(self) -> bytes:
        try:
            if self._client is None:
                self._client, _ = self._listener.accept()
                self._client.setblocking(False)
                self._client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            if data := self._client.recv(MAX_UNSENT):
                return data
        except BlockingIOError:
            return b""
        except ConnectionError:
            pass
        self._hang_up()
        return b""

    def send(self, data: bytes) -> None:
        if self._client:
            with suppress(BlockingIOError, ConnectionError):
                self._client.send(data)

    def close(self) -> None:
        self._hang_up()
        self._listener.close()

    def _hang_up(self) -> None:
        if self._client:
            self._client.close()
            self._client = None
