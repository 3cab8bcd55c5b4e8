"""`time` on the virtual clock."""

from . import port

ticks_us = port.ticks_us
ticks_ms = port.ticks_ms
sleep_us = port.sleep_us
sleep_ms = port.sleep_ms


def ticks_add(ticks: int, delta: int) -> int:
    if not -0x20000000 < delta < 0x20000000:
        raise OverflowError("ticks interval overflow")
    return (ticks + delta) & 0x3FFFFFFF


def ticks_diff(end: int, start: int) -> int:
    return ((end - start + 0x20000000) & 0x3FFFFFFF) - 0x20000000


def sleep(seconds: float) -> None:
    sleep_ms(int(seconds * 1000))


def time() -> int:
    return time_ns() // 1_000_000_000


def time_ns() -> int:
    return int(port.call("time_us")) * 1000


def gmtime(seconds: "int | None" = None) -> object:
    return port.call("gmtime", seconds)


localtime = gmtime
