"""A game's story and its boards, as one pass over its actions leaves them."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import inf
from typing import Any, NamedTuple

from crewtable.games.interface import Step
from crewtable.games.phrasing import Later, Wording, in_words
from crewtable.language import say


class Chapter(NamedTuple):
    order: float  # so that chapters compare in the order of play
    wording: Wording

    @property
    def title(self) -> str:
        return str(self.wording)


SET_UP = Chapter(0, Later("games.set_up"))
RESULT = Chapter(inf, Later("games.result"))
CHECKS = Chapter(inf, Later("games.checks"))  # after the game: what its result rests on


@dataclass(slots=True)
class Moment:
    """Some sentences, and the board that they leave."""

    chapter: Chapter
    lines: list[str]
    position: Any = None  # for the game's template; None if no board was asked for
    action: int | None = None  # the index of the one that it tells of
    is_undone: bool = False  # a later action took that one back


class Replay:
    def __init__(self) -> None:
        self.moments: list[Moment] = []
        self.checks: list[str] = []
        self._standing: list[list[Moment]] = []  # the moments of each action that stands

    def add(self, *moments: Moment, stands: bool = False) -> None:
        """One action's. If play returns to a chapter, the detour becomes a part of that chapter."""
        for moment in moments:
            for earlier in reversed(self.moments):
                if earlier.chapter <= moment.chapter:
                    break
                earlier.chapter = moment.chapter
            self.moments.append(moment)
        if stands:
            self._standing.append(list(moments))

    def take_back(self) -> None:
        """The last action that stands."""
        for moment in self._standing.pop():
            moment.is_undone = True

    def story(self) -> list[Step]:
        told = [
            Step(moment.chapter.title, line) for moment in self.moments for line in moment.lines
        ]
        return told + [Step(CHECKS.title, line) for line in self.checks]


def refused(action: str, refusal: str) -> str:
    return say("games.refused", action, in_words("games.refusal", refusal))


def without_checks(story: Iterable[Step]) -> list[Step]:
    """For a public view, which hides whether the hands were scanned or audited."""
    return [step for step in story if step.chapter != CHECKS.title]


def from_story(story: list[Step]) -> Replay:
    """For a game that draws no board."""
    replay = Replay()
    replay.moments = [Moment(Chapter(0, title), [text]) for title, text in without_checks(story)]
    replay.checks = [text for title, text in story if title == CHECKS.title]
    return replay
