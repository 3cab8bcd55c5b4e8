"""MicroPython's `framebuf` for the CPython runtime: blits of whole pages of one-bit pixels."""

from functools import cache

MONO_VLSB = 0
PAGE_ROWS = 8


@cache
def _recolouring(dark: int, lit: int) -> bytes:
    return bytes(~column & 255 * dark | column * lit for column in range(256))


class FrameBuffer:
    def __init__(self, buffer: bytearray | memoryview, width: int, height: int, form: int) -> None:
        self._pages, self._width = -(-height // PAGE_ROWS), width
        self._columns = memoryview(buffer)
        if form != MONO_VLSB or len(buffer) < self._pages * width:
            raise ValueError
        if self._columns.readonly:
            raise TypeError("object with buffer protocol required")

    def blit(
        self,
        source: "FrameBuffer",
        x: int,
        y: int,
        key: int = -1,
        palette: "FrameBuffer | None" = None,
    ) -> None:
        if y % PAGE_ROWS or key != -1:
            raise NotImplementedError("only opaque blits of whole pages are simulated")
        left, right, top = max(0, x), min(self._width, x + source._width), y // PAGE_ROWS
        colours = _recolouring(*(pixel & 1 for pixel in palette._columns[:2])) if palette else None
        for page in range(max(0, top), min(self._pages, top + source._pages) * (left < right)):
            start, to = (page - top) * source._width - x, page * self._width
            columns = bytes(source._columns[start + left : start + right])
            self._columns[to + left : to + right] = columns.translate(colours)
