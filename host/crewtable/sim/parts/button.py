"""A push button between a pin and ground."""

from random import Random

from crewtable.sim.clock import Clock

SAME_SAMPLE_US = 3000


class Button:
    def __init__(self, clock: Clock, random: Random) -> None:
        self.pressed = False
        self.stuck: bool | None = None  # True: always closed; False: never
        self.samples = 0  # reads in quick succession count as one
        self._sampled_us: float = 0
        self._clock = clock
        self._random = random
        self._settled_us: float = 0

    def press(self, bounce_us: float = 0) -> None:
        self._move(True, bounce_us)

    def release(self, bounce_us: float = 0) -> None:
        self._move(False, bounce_us)

    def conducts(self) -> bool:
        self.samples += self._clock.now_us - self._sampled_us > SAME_SAMPLE_US
        self._sampled_us = self._clock.now_us
        if self.stuck is not None:
            return self.stuck
        if self._clock.now_us < self._settled_us:
            return self._random.random() < 0.5
        return self.pressed

    def _move(self, pressed: bool, bounce_us: float) -> None:
        self.pressed = pressed
        self._settled_us = self._clock.now_us + bounce_us
