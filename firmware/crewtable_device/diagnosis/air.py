"""Looks for tags through the firmware's own drivers, one pad at a time."""

from time import sleep_ms, sleep_us, ticks_diff, ticks_ms, ticks_us

from crewtable_core import symptoms
from crewtable_device.boot import wiring
from crewtable_device.drivers import reader as readers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_FIELD_OFF_MS = 10  # resets a tag
_GLANCE_LOOKS = 3
_STILL_THERE_MS = 400


class Air:
    def __init__(self, profile: "dict[str, Any]") -> None:
        self._readers = wiring.readers(profile)
        sleep_ms(100)

    def _switch_on(self, reader: readers.Reader) -> None:
        for _ in range(20):
            if reader.switch_on():
                return
            sleep_ms(10)

    def _look(self, reader: readers.Reader) -> int:
        outcome = readers.SEARCHING
        while outcome <= readers.READING:
            sleep_us(max(0, ticks_diff(reader.due, ticks_us())))
            outcome = reader.poll()
        return outcome

    def looks(self, pad: int, count: int, beside: "int | None" = None) -> "dict[str, int]":
        """How many looks found what, perhaps with a second pad's field on."""
        reader, outcomes = self._readers[pad], []
        lit = [reader] if beside is None else [self._readers[beside], reader]
        for each in lit:
            self._switch_on(each)
        for _ in range(count):
            outcomes.append(self._look(reader))
            if outcomes[-1] == readers.DEAD:
                self._switch_on(reader)
        for each in lit:
            each.switch_off()
        return {
            "tag": outcomes.count(readers.TAG),
            "several": outcomes.count(readers.SEVERAL),
            "noise": outcomes.count(readers.NOISE),
            "dead": outcomes.count(readers.DEAD),
            "uid_bytes": reader.key[0],
        }

    def _has_tag(self, pad: int) -> bool:
        return self.looks(pad, _GLANCE_LOOKS)["tag"] > 0

    def covered(self, pads: "list[int]") -> "list[int]":
        return [pad for pad in pads if self._has_tag(pad)]

    def wait_for_tag(
        self, pads: "list[int]", ms: int, pause: "Callable[[int], object]" = sleep_ms
    ) -> "int | None":
        """The pad on which one comes to rest."""
        started = ticks_ms()
        while ticks_diff(ticks_ms(), started) < ms:
            covered = self.covered(pads)
            pause(_STILL_THERE_MS)
            for pad in self.covered(covered):
                return pad
        return None

    def power_up_us(self, pads: "list[int]") -> "int | None":
        """The least wait in a cold field after which a tag on one of these pads is read."""
        for pad in self.covered(pads):
            reader = self._readers[pad]
            for wait_us in range(0, 6000, 200):
                sleep_ms(_FIELD_OFF_MS)
                reader.switch_on()
                sleep_us(wait_us)
                reader.poll()
                outcome = self._look(reader)
                reader.switch_off()
                if outcome == readers.TAG:
                    return wait_us
        return None


def works_with(profile: "dict[str, Any]", pad: int, hz: int, pause_us: int) -> bool:
    """Whether the driver keeps a reader going at another setting. The bus is left at that clock."""
    pads = list(profile["pads"])
    pads[pad] = dict(pads[pad], select_pause_us=pause_us)
    tried = {"spi": dict(profile["spi"], hz=hz), "pads": pads}
    return not Air(tried).looks(pad, symptoms.LOOKS)["dead"]
