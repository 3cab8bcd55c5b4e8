"""Any game is told by its story. One with a module `board`, and a template, gets a board too."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from crewtable import games
from crewtable.games.extras import optional_module
from crewtable.games.interface import Mark
from crewtable.games.replays import Moment, Replay, from_story, without_checks
from crewtable.web.html import render


class Chapter(NamedTuple):
    title: str
    lines: list[str]


def replay(game: int, body: bytes, names: Sequence[str] = ()) -> Replay:
    module = optional_module(game, "board")
    told: Replay = (
        module.replay(body, names) if module else from_story(games.adapter(game).story(body, names))
    )
    return told


def drawn(game: int, moment: Moment, marks: Sequence[Mark] = ()) -> Markup:
    if moment.position is None:
        return Markup()
    return Markup(render(f"boards/{games.NAMES[game]}.html", position=moment.position, marks=marks))


def chapters(game: int, body: bytes, names: Sequence[str] = ()) -> list[Chapter]:
    """Of a game under way."""
    story = without_checks(games.adapter(game).story(body, names))
    grouped = groupby(story, lambda step: step.chapter)
    return [Chapter(title, [step.text for step in steps]) for title, steps in grouped]


def board(game: int, body: bytes, names: Sequence[str] = ()) -> Markup:
    """The position after all of a body's actions, with all that the body shows."""
    return drawn(game, replay(game, body, names).moments[-1])
