"""Parts and the nets that join them. Every drawing and list is a view of one circuit."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from crewtable_hardware.parts import DEVKIT_OF, GATES, Kind, PinType

MAIN_BOARD = "main board"
GND, VIN, SUPPLY_5V, LOGIC_3V3, READER_3V3 = RAILS = ("GND", "VIN", "+5V", "+3V3", "+3V3_RD")


@dataclass(frozen=True)
class Part:
    ref: str
    kind: Kind
    job: str
    place: str  # the main board, or the unit or module that it is fitted to
    nets: Mapping[str, str]  # by pin; a pin that is not here stays open


@dataclass
class Circuit:
    name: str
    parts: list[Part] = field(default_factory=list)
    gpios: dict[str, int] = field(default_factory=dict)  # by net
    devkit_types: dict[str, PinType] = field(default_factory=dict)  # by pin

    def add(self, kind: Kind, job: str, nets: Mapping[str, str], place: str = MAIN_BOARD) -> Part:
        assert set(nets) <= set(kind.pins), f"{kind.name} has no pin {set(nets) - set(kind.pins)}"
        number = 1 + sum(part.kind.prefix == kind.prefix for part in self.parts)
        self.parts.append(Part(f"{kind.prefix}{number}", kind, job, place, nets))
        return self.parts[-1]

    def join(self, kind: Kind, job: str, first: str, second: str, place: str = MAIN_BOARD) -> Part:
        return self.add(kind, job, dict(zip(kind.pins, (first, second), strict=True)), place)

    def doing(self, job: str) -> Part:
        (part,) = (part for part in self.parts if part.job == job)
        return part

    def pin_type(self, part: Part, pin: str) -> PinType:
        own = self.devkit_types if part.kind in DEVKIT_OF else {}
        return own.get(pin) or part.kind.types.get(pin, "PASSIVE")

    def nets(self) -> dict[str, list[tuple[Part, str]]]:
        found: dict[str, list[tuple[Part, str]]] = {}
        for part in self.parts:
            for pin, net in part.nets.items():
                found.setdefault(net, []).append((part, pin))
        return found

    def route(self, net: str, passed: tuple[Part, ...] = ()) -> tuple[int, list[str]] | None:
        """The GPIO that a signal belongs to, and the resistors and buffers on the way from it."""
        if net in self.gpios:
            return self.gpios[net], [part.ref for part in reversed(passed)]
        for part, ends in self._in_series():
            if net in ends and part not in passed:
                (other,) = ends - {net}
                if found := self.route(other, (*passed, part)):
                    return found
        return None

    def _in_series(self) -> Iterator[tuple[Part, set[str]]]:
        for part in self.parts:
            pairs = [("1", "2")] if part.kind.prefix == "R" else [(f"{g}A", f"{g}Y") for g in GATES]
            for pair in pairs:
                ends = {part.nets.get(pin, GND) for pin in pair}
                if ends.isdisjoint(RAILS):
                    yield part, ends
