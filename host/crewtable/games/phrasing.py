"""What the games need to put their texts into the language that is being spoken."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from crewtable.language import say, spoken, text


class Later(NamedTuple):
    """A text for a constant or a cache: `str` says it in the language of that moment."""

    key: str
    values: tuple[object, ...] = ()

    def __str__(self) -> str:
        return say(self.key, *self.values) if self.values else text(self.key)


Wording = Later | str  # a game without a text file gives plain English


def form(key: str, count: int) -> str:
    """A text that depends on a count has two keys: `key_1` for one, and `key_2` for any other."""
    return f"{key}_{1 if count == 1 else 2}"


def plural(key: str, count: int) -> str:
    return say(form(key, count), count)


def listed(items: Iterable[object]) -> str:
    *most, last = map(str, items)
    return say("games.and", ", ".join(most), last) if most else last


def in_words(prefix: str, word: str) -> str:
    """A record's word, such as "given_up". One that has no text is only spaced out."""
    try:
        return text(f"{prefix}_{word}")
    except KeyError:
        return word.replace("_", " ")


@cache
def _table_texts(game: str, language: str) -> dict[str, str]:
    from crewtable.firmware.texts import texts  # slow, and judging does without it

    return texts(game, language)


def table_word(game: str, key: str) -> str:
    """As the table's screen has it."""
    return _table_texts(game, spoken())[key]
