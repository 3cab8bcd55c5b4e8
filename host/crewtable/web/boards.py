"""Any game is told by its story. One with a module `board`, and a template, gets a board too."""

from bisect import bisect_left
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from crewtable import games
from crewtable.games.extras import optional_module
from crewtable.web.html import render


class Chapter(NamedTuple):
    title: str
    lines: list[str]


def chapters(game: int, body: bytes) -> list[Chapter]:
    grouped = groupby(games.adapter(game).story(body), lambda step: step.chapter)
    return [Chapter(title, [step.text for step in steps]) for title, steps in grouped]


def board(game: int, body: bytes) -> Markup:
    """The position after all of a body's actions, with all that the body shows."""
    if not (module := optional_module(game, "board")):
        return Markup()
    return Markup(render(f"boards/{games.NAMES[game]}.html", position=module.position(body)))


def _cut(game: int, record: games.Record, count: int) -> bytes:
    return games.adapter(game).to_body(record | {"actions": record["actions"][:count]})


def body_until(game: int, body: bytes, told: list[Chapter]) -> bytes:
    """Cuts a game off after the action that ends these first chapters of its story."""
    adapter = games.adapter(game)
    record, steps = adapter.to_record(body), sum(len(chapter.lines) for chapter in told)
    counts = range(len(record["actions"]))
    count = bisect_left(counts, steps, key=lambda n: len(adapter.story(_cut(game, record, n))))
    return _cut(game, record, count)


def chapter_of(game: int, body: bytes, action: int) -> int:
    """The chapter, counted from 1, that tells of the action with this index."""
    adapter = games.adapter(game)
    earlier = len(adapter.story(_cut(game, adapter.to_record(body), action)))
    return len(list(groupby(step.chapter for step in adapter.story(body)[: earlier + 1])))
