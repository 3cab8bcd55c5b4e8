"""A strip of WS2812 LEDs."""

from collections.abc import Callable

from crewtable.profile import LightRole, Lights

Rgb = tuple[int, int, int]
OFF: Rgb = (0, 0, 0)


class LedStrip:
    def __init__(self, lights: Lights) -> None:
        self.colours = [OFF] * (len(lights.seat_order) * len(lights.each_seat))
        self.on_write: list[Callable[[], object]] = []
        self.reachable = len(self.colours)  # LEDs before the first break in the data line
        self.colour_order: str = lights.colour_order
        self._lights = lights

    def seat(self, seat: int) -> dict[LightRole, Rgb]:
        """The colours at a seat, counted from 0."""
        roles = self._lights.each_seat
        first = self._lights.seat_order.index(seat + 1) * len(roles)
        return dict(zip(roles, self.colours[first:], strict=False))

    def receive(self, data: bytes) -> None:
        """Each LED keeps three bytes and passes the rest on; those left out keep their colour."""
        count = min(len(data) // 3, self.reachable)
        red, green, blue = (data[self.colour_order.index(c) : 3 * count : 3] for c in "RGB")
        self._show([*zip(red, green, blue, strict=True), *self.colours[count:]])

    def power_up(self) -> None:
        self._show([OFF] * len(self.colours))

    def _show(self, colours: list[Rgb]) -> None:
        self.colours = colours
        for callback in self.on_write:
            callback()
