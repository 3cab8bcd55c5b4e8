"""The pages' texts, from files like the table's: `key = { en = "...", de = "..." }`.

A key is the name of a file in `texts/`, a dot, and a name in that file. Commands speak English.
"""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = ("en", "de")
FOLDER = Path(__file__).with_name("texts")

_spoken = ContextVar("language", default=LANGUAGES[0])
spoken = _spoken.get


@contextmanager
def speaking(language: str) -> Iterator[None]:
    token = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(token)


@cache
def _file(name: str) -> dict[str, Any]:
    return tomllib.loads((FOLDER / f"{name}.toml").read_text("utf-8"))


def text(key: str) -> str:
    """With its {} still in it."""
    name, _, within = key.partition(".")
    return str(_file(name)[within][spoken()])


def say(key: str, *values: object, **named: object) -> str:
    return text(key).format(*values, **named)
