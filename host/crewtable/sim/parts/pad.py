"""A place on the table where people lay cards over a reader."""

from random import Random
from typing import Literal, get_args

from crewtable.sim.clock import Clock
from crewtable.sim.parts.reader import Reader
from crewtable.sim.parts.tags import Tag

# Who answers from a stack. "one" is drawn anew whenever the stack changes.
Stacking = Literal["collision", "one", "bottom", "top", "none"]


class Pad:
    def __init__(self, reader: Reader, clock: Clock, random: Random) -> None:
        self.reader = reader
        self.tags: tuple[Tag, ...] = ()  # the lowest first
        self._stacking: Stacking = "collision"
        self._clock = clock
        self._random = random

    @property
    def stacking(self) -> Stacking:
        return self._stacking

    @stacking.setter
    def stacking(self, stacking: Stacking) -> None:
        if stacking not in get_args(Stacking):
            raise ValueError(f"stacking is one of {', '.join(get_args(Stacking))}: {stacking!r}")
        self._stacking = stacking
        self._hold(self.tags)

    def place(self, tag: Tag) -> None:
        """Lays a tag on top, taking it off any other pad."""
        if tag in self.tags:
            return
        if tag.lift:
            tag.lift(tag)
        tag.lift = self.remove
        self._hold((*self.tags, tag))

    def remove(self, tag: Tag) -> None:
        """Does nothing if the tag has already gone."""
        if tag in self.tags:
            tag.lift = None
            self._hold(tuple(other for other in self.tags if other is not tag))

    def clear(self) -> None:
        for tag in self.tags:
            tag.lift = None
        self._hold(())

    def power_up(self) -> None:
        self.reader.reset()
        for tag in self.tags:
            tag.reset(self._random)

    def _hold(self, tags: tuple[Tag, ...]) -> None:
        self.tags = tags
        self.reader.antenna.reach(self._powered(), self._clock.now_us)

    def _powered(self) -> list[Tag]:
        if len(self.tags) < 2 or self._stacking == "collision":
            return list(self.tags)
        if self._stacking == "none":
            return []
        if self._stacking == "one":
            return [self._random.choice(self.tags)]
        return [self.tags[0 if self._stacking == "bottom" else -1]]
