"""Carries the changing parts of a page from a thread to browsers, as server-sent events."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

from starlette.responses import StreamingResponse

from crewtable.language import LANGUAGES, speaking, spoken

KEEP_ALIVE_S = 15

Parts = dict[str, str]  # HTML, by the id of the element that it fills


class Channel:
    """Keeps only the latest of each part, so a slow browser costs no memory."""

    def __init__(self) -> None:
        self._parts: dict[str, Parts] = {language: {} for language in LANGUAGES}
        self._listeners: set[Callable[[], object]] = set()
        self._is_closed = False

    @property
    def has_audience(self) -> bool:
        return bool(self._listeners)

    @property
    def parts(self) -> Parts:
        return self._parts[spoken()]

    def publish(self, render: Callable[[], Parts]) -> None:
        """`render` is called at once, in each language."""
        for language, before in self._parts.items():
            with speaking(language):
                parts = render()
            if not parts.items() <= before.items():
                self._parts[language] = before | parts
                self._wake_all()

    def close(self) -> None:
        self._is_closed = True
        self._wake_all()

    def response(self) -> StreamingResponse:
        return StreamingResponse(self._events(), media_type="text/event-stream")

    def _wake_all(self) -> None:
        for wake in self._listeners.copy():
            with suppress(RuntimeError):  # its loop has just ended
                wake()

    async def _events(self) -> AsyncIterator[str]:
        loop, changed = asyncio.get_running_loop(), asyncio.Event()

        def wake() -> None:
            loop.call_soon_threadsafe(changed.set)

        sent: Parts = {}
        self._listeners.add(wake)
        try:
            yield "retry: 1000\n\n"
            while not self._is_closed:
                changed.clear()
                parts = self.parts
                yield f"data: {json.dumps(dict(parts.items() - sent.items()))}\n\n"
                sent = parts
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), KEEP_ALIVE_S)
        finally:
            self._listeners.discard(wake)
