"""The ESP32's pins, and what the table wires to them."""

from collections.abc import Callable, Iterable
from random import Random
from typing import Literal

from crewtable.sim.parts.button import Button
from crewtable.sim.silicon import Silicon

Mode = Literal["in", "out", "open_drain"]
Pull = Literal["up", "down"] | None
Peripheral = Literal["spi", "i2c", "pwm"]


class Pin:
    def __init__(self, number: int, random: Random, is_input_only: bool) -> None:
        self.number = number
        self.is_input_only = is_input_only
        self.mode: Mode | Peripheral = "in"
        self.pull: Pull = None
        self.latch = 0
        self.external_pull_up = False
        self.button: Button | None = None
        self.held_low: Callable[[], bool] | None = None  # by a chip on an open-drain bus
        self.on_level: Callable[[int], None] | None = None  # the chip input at the wire's end
        self._random = random

    def check_output(self) -> None:
        if self.is_input_only:
            raise ValueError("pin can only be input")

    def configure(self, mode: Mode | Peripheral, pull: Pull = None) -> None:
        self.mode = mode
        self.pull = None if self.is_input_only else pull
        self.settle()

    def write(self, level: int) -> None:
        self.latch = level = 1 if level else 0
        if self.on_level:
            self.on_level(level if self.mode == "out" else self.level() or 0)

    def settle(self) -> None:
        """Tells the chip at the other end. To a chip, a floating input counts as low."""
        self.write(self.latch)

    def level(self) -> int | None:
        """None while nothing drives or pulls the pin."""
        if self.mode == "out" or (self.mode == "open_drain" and not self.latch):
            return self.latch
        if (self.button and self.button.conducts()) or (self.held_low and self.held_low()):
            return 0
        if self.external_pull_up or self.pull == "up":
            return 1
        return 0 if self.pull == "down" else None

    def read(self) -> int:
        level = self.level()
        return self._random.getrandbits(1) if level is None else level


class Pins(dict[int, Pin]):
    def __init__(self, random: Random, pulled_up: Iterable[int], silicon: Silicon) -> None:
        gpios = sorted(silicon.gpios)
        super().__init__((n, Pin(n, random, n in silicon.input_only)) for n in gpios)
        for number in pulled_up:
            self[number].external_pull_up = True

    def __missing__(self, number: int) -> Pin:
        raise ValueError("invalid pin")

    def release(self, peripheral: Peripheral) -> None:
        for pin in self.values():
            if pin.mode == peripheral:
                pin.configure("in")
