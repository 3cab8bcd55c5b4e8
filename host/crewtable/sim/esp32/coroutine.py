"""A function on its own thread that runs only while its caller waits, so nothing ever races."""

import threading
from collections.abc import Callable


class Coroutine:
    def __init__(self, function: Callable[[], None], abort: Callable[[], None]) -> None:
        self.finished = self._is_running = False
        self._function = function
        self._abort = abort
        self._error: BaseException | None = None
        self._go = threading.Lock()
        self._paused = threading.Lock()
        self._go.acquire()
        self._paused.acquire()
        self._thread = threading.Thread(target=self._main, name="esp32", daemon=True)
        self._thread.start()

    @property
    def is_current(self) -> bool:
        return threading.current_thread() is self._thread

    def resume(self) -> None:
        """Returns when the function pauses or ends, and raises what it raised."""
        if self.finished:
            return
        self._is_running = True
        try:
            self._go.release()
            self._paused.acquire()
        except BaseException:  # Ctrl-C on the host: do not leave the function running
            self._abort()
            self._paused.acquire(timeout=2 if self._is_running else 0.1)
            raise
        if self._error:
            raise self._error

    def pause(self) -> None:
        self._is_running = False
        self._paused.release()
        self._go.acquire()

    def _main(self) -> None:
        self._go.acquire()
        try:
            self._function()
        except BaseException as error:
            self._error = error
        self.finished = True
        self._paused.release()
