"""The buttons: at rest, and pressed one by one."""

from collections.abc import Iterator

from crewtable.doctor.board import Board
from crewtable.doctor.findings import Finding, Person, unseen
from crewtable_core import chips

PART = "buttons"
PATIENCE_S = 10
FIT = "Fit 10 kΩ from {} to 3.3 V."


class Buttons:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._wired = board.profile.buttons
        self._unpulled = chips.named(board.profile.chip).input_only_pins
        pins = [*self._wired.seats, *self._wired.menu]
        levels = board.measure("button_levels", f"panel.button_levels({pins})")
        self._levels = dict(zip(pins, levels, strict=True))
        self._faults = {pin: fault for pin in pins if (fault := self._at_rest(pin))}

    def have_no_pull_ups(self) -> bool:
        """Judged by the pins that can tell: a loose input-only pin may read anything."""
        telling = [pin for pin in self._wired.external_pull_ups if pin not in self._unpulled]
        return bool(telling) and all(self._levels[pin] == (0, 100) for pin in telling)

    def _at_rest(self, pin: int) -> Finding | None:
        pulled_down, pulled_up = self._levels[pin]
        job, fault = self._board.wires.job[pin], self._board.wires.fault
        if pulled_up == pulled_down == 0:
            fix = "Look for a short to GND on {}. On a four-legged switch, use diagonal legs."
            fix += " Without its 10 kΩ to 3.3 V this pin can read so too." * (pin in self._unpulled)
            return fault(job, "button_stuck", "It reads as pressed all the time.", fix, job)
        if pin in self._wired.external_pull_ups and min(pulled_down, pulled_up) < 100:
            return fault(job, "pull_up", "Its pin floats, so it presses itself.", FIT, job)
        if pulled_up < 100:
            return fault(job, "button_loose", "It comes and goes.", "Check {} and its GND.", job)
        return None

    def check(self) -> Iterator[Finding]:
        yield from self._faults.values()
        if resting := len(self._levels) - len(self._faults):
            yield Finding(PART, "ok", "at_rest", f"{resting} of {len(self._levels)} are at rest.")

    def check_presses(self, person: Person | None) -> Iterator[Finding]:
        if not person or person.choose("Ready to press each button?", {"yes": ""}) != "yes":
            yield unseen(PART, "that each works, and is the one that the profile says", person)
            return
        pins = [pin for pin in self._levels if pin not in self._faults]
        told: set[frozenset[int]] = set()
        right = 0
        for pin in pins:
            person.tell(f"Press the {self._board.wires.job[pin]} within {PATIENCE_S} s.")
            wait = f"panel.wait_for_press({pins}, {1000 * PATIENCE_S})"
            pressed, released = self._board.ask(wait, 2 * PATIENCE_S)
            if pressed == [pin] and released:
                right += 1
            elif frozenset((pin, *pressed)) not in told:
                told.add(frozenset((pin, *pressed)))
                yield self._mispress(pin, pressed)
        if right:
            yield Finding(
                PART, "ok", "pressed", f"{right} of {len(self._levels)} work when pressed."
            )

    def _mispress(self, pin: int, pressed: list[int]) -> Finding:
        wires = self._board.wires
        job, others = wires.job[pin], [wires.job[other] for other in pressed if other != pin]
        if not pressed:
            return wires.fault(job, "button_open", "No press came.", "Check {} and its GND.", job)
        if not others:
            return wires.fault(job, "pull_up", "It stays low after the press.", FIT, job)
        if pin in pressed:
            text, fix = f"It also presses the {others[0]}.", "{} touch somewhere. Part them."
            return wires.fault(job, "buttons_bridged", text, fix, job, *others)
        text, fix = f"It acts as the {others[0]}.", "Swap {}, or swap the pins in your profile."
        return wires.fault(job, "buttons_swapped", text, fix, job, *others)
