"""A virtual table that keeps to the wall clock, and lets somebody look at it as it runs."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from crewtable.profile import load_profile
from crewtable.sim.parts.tags import Tag
from crewtable.sim.people import Place
from crewtable.sim.table import VirtualTable

BEAT_MS = 10
MAX_LAG_S = 0.05


class PacedTable(VirtualTable):
    def __init__(self, runtime: str, speed: float, on_beat: Callable[[], object]) -> None:
        super().__init__(load_profile("table"), runtime)
        self._face_up: dict[Tag, str] = {}  # the only cards on the pads that anybody may see
        self._speed = speed
        self._on_beat = on_beat
        self._is_hurrying = False
        self._beat_ms = 0.0
        self._due = time.monotonic()

    def wait(self, ms: float) -> None:
        self.wait_until(lambda: False, ms)

    def wait_until(self, condition: Callable[[], object], timeout_ms: float) -> bool:
        def beating() -> object:
            self.beat()
            return condition()

        return super().wait_until(beating, timeout_ms)

    def beat(self) -> None:
        passed_ms = self.now_ms - self._beat_ms
        if passed_ms < BEAT_MS:
            return
        self._beat_ms = self.now_ms
        if not self._is_hurrying:
            self._on_beat()
            now = time.monotonic()
            self._due = max(self._due + passed_ms / 1000 / self._speed, now - MAX_LAG_S)
            time.sleep(max(self._due - now, 0))

    @contextmanager
    def hurrying(self) -> Iterator[None]:
        """As fast as the computer can, and unseen."""
        before, self._is_hurrying = self._is_hurrying, True
        try:
            yield
        finally:
            self._is_hurrying = before

    def lay_face_up(self, place: Place, name: str) -> None:
        self._face_up[self.tag(name)] = name
        place.lay(name)

    def put_back(self, place: Place, name: str) -> None:
        """A card that has counted already, and so gets no answer."""
        self._face_up[self.tag(name)] = name
        place.put(name)

    @property
    def places(self) -> list[Place]:
        return [self.centre, *(seat.place for seat in self.seats)]

    def lying_on(self, place: Place) -> list[str | None]:
        """The cards' names, with None for one that lies face down."""
        return [self._face_up.get(tag) for tag in place.pad.tags]

    def gather(self, but: Iterable[str] = ()) -> None:
        staying = set(but)
        self._face_up = {tag: name for tag, name in self._face_up.items() if name in staying}
        for place in self.places:
            for tag in place.pad.tags:
                if tag not in self._face_up:
                    place.lift(tag)
