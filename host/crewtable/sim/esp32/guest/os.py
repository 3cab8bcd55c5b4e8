"""`os`: the interpreter's own file functions, and the chip's identity and random numbers."""

import os
from collections import namedtuple

from . import port


def urandom(count: int) -> object:
    return port.call("urandom", count)


def uname() -> object:
    names = namedtuple("names", "sysname nodename release version machine")
    return names(*port.call("uname"))


def sync() -> None:
    """As on the board, this does nothing for littlefs: flush the file."""


def __getattr__(name: str) -> object:
    if name in ("system", "getenv", "putenv", "unsetenv", "errno"):  # only the Unix port has these
        raise AttributeError(name)
    return getattr(os, name)
