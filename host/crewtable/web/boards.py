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

CHAPTERS_SHOWN = 2  # players may look at the last trick, but not further back
LINES_SHOWN = 10


class Chapter(NamedTuple):
    title: str
    lines: list[str]


class Shown(NamedTuple):
    board: Markup
    chapters: list[Chapter]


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


def under_way(game: int, body: bytes, names: Sequence[str] = ()) -> Shown:
    """The position after all of a body's actions, and the end of its story."""
    told = replay(game, body, names)
    grouped = groupby(without_checks(told.story()), lambda step: step.chapter)
    chapters = [
        Chapter(title, [step.text for step in steps][-LINES_SHOWN:]) for title, steps in grouped
    ]
    return Shown(drawn(game, told.moments[-1]), chapters[-CHAPTERS_SHOWN:])
