"""Checks that the records of every game need."""

# By hand, because importing pydantic would double the time that `judge` takes on a small file.

from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import chain
from typing import Any, TypeVar

from crewtable.errors import CrewtableError

MAX_ACTIONS = 5000
MOST_REMEMBERED = 20_000  # spellings of actions

Action = tuple[int, int, int, int]
Checked = dict[tuple[Any, ...], Action]
Verb = TypeVar("Verb")


class Malformed(CrewtableError):
    """A record, or a journal entry's body, that describes no game."""


def shown(value: object) -> str:
    """A user's value, short and harmless enough for a message."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    if isinstance(value, int) and abs(value) >= 10**40:  # Python may refuse to print it
        return "a number of over 40 digits"
    text = repr(value)
    return text if len(text) <= 40 else text[:37] + "..."


def number_in(value: object, what: str, lowest: int, highest: int) -> int:
    if type(value) is int and lowest <= value <= highest:
        return value
    wanted = f"a whole number from {lowest} to {highest}"
    if value is None:
        raise Malformed(f"{what} is missing; it must be {wanted}")
    hint = ", without quotes" if isinstance(value, str) else ""
    raise Malformed(f"{what} must be {wanted}{hint}, not {shown(value)}")


def list_in(value: object, what: str) -> list[Any]:
    if not isinstance(value, list):
        raise Malformed(f"{what} must be a list, not {shown(value)}")
    return value


def split_action(value: object, verbs: Mapping[str, Verb]) -> tuple[Any, Verb, list[Any]]:
    """Its seat, verb and arguments. Only the verb is checked."""
    if not isinstance(value, list) or len(value) < 2:
        raise Malformed(f"expected [seat, verb, ...], not {shown(value)}")
    seat, name, *given = value
    if not isinstance(name, str) or name.lower() not in verbs:
        raise Malformed(f"unknown verb {shown(name)}")
    return seat, verbs[name.lower()], given


def read_actions(value: object, read: Callable[[Any], Action], checked: Checked) -> list[Action]:
    """Actions repeat from record to record, so `checked` remembers what `read` made of each."""
    listed = list_in(value, "actions")
    if len(listed) > MAX_ACTIONS:
        raise Malformed(f"{len(listed)} actions; the limit is {MAX_ACTIONS}")
    steps: list[Any] = [None] * len(listed)
    with suppress(TypeError):
        # As keys, true and 1.0 would pass for 1.
        if {int, str, type(None)}.issuperset(map(type, chain.from_iterable(listed))):
            steps = list(map(checked.get, map(tuple, listed)))
    if not all(steps):
        if len(checked) > MOST_REMEMBERED:
            checked.clear()
        for index, written in enumerate(listed):
            try:
                if not steps[index]:
                    steps[index] = checked[tuple(written)] = read(written)
            except Malformed as error:
                raise Malformed(f"action {index}: {error}") from None
    return steps
