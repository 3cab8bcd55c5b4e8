"""Which GPIO does what, and which of them the chip's DevKit cannot use that way."""

from collections.abc import Iterator
from typing import NamedTuple

from crewtable.profile.model import MENU_KEYS, Profile
from crewtable_core import chips
from crewtable_core.chips import Chip


class PinUse(NamedTuple):
    gpio: int
    job: str  # as a builder would say it
    place: str  # in the profile
    is_output: bool
    may_be_high_at_reset: bool
    needs_internal_pull_up: bool = False


def _button(profile: Profile, gpio: int, job: str, place: str) -> PinUse:
    external = gpio in profile.buttons.external_pull_ups
    return PinUse(gpio, job, place, False, external, needs_internal_pull_up=not external)


def pin_uses(profile: Profile) -> list[PinUse]:
    spi, screen, buttons = profile.spi, profile.screen, profile.buttons
    # Reader and screen modules have pull-ups of their own, so any of their lines may be high.
    return [
        PinUse(spi.sck, "SCK", "spi.sck", True, True),
        PinUse(spi.mosi, "MOSI", "spi.mosi", True, True),
        PinUse(spi.miso, "MISO", "spi.miso", False, True),
        PinUse(spi.reset, "reader reset", "spi.reset", True, True),
        *(
            PinUse(pad.cs, f"{pad.label} CS", f"pads[{n}].cs", True, True)
            for n, pad in enumerate(profile.pads, 1)
        ),
        PinUse(screen.sda, "screen SDA", "screen.sda", True, True),
        PinUse(screen.scl, "screen SCL", "screen.scl", True, True),
        PinUse(profile.lights.pin, "LED data", "lights.pin", True, False),
        PinUse(profile.piezo.pin, "piezo", "piezo.pin", True, False),
        *(
            _button(profile, gpio, f"seat {n} button", f"buttons.seats[{n}]")
            for n, gpio in enumerate(buttons.seats, 1)
        ),
        *(
            _button(profile, gpio, f"{key} menu button", f"buttons.menu[{n}]")
            for n, (key, gpio) in enumerate(zip(MENU_KEYS, buttons.menu, strict=True), 1)
        ),
    ]


def _usable(chip: Chip) -> tuple[int, ...]:
    return *chip.usable_pins, *chip.input_only_pins, *chip.last_resort_pins


def _objection(chip: Chip, use: PinUse, gpio: int) -> str | None:
    if gpio not in _usable(chip):
        jobs = (job for pins, job in chip.reserved_pins if gpio in pins)
        return next(jobs, f"is not a pin of an {chip.name.upper()} DevKit")
    if gpio in chip.input_only_pins and use.is_output:
        return f"is input-only, so it cannot drive {use.job}"
    if gpio in chip.input_only_pins and use.needs_internal_pull_up:
        return (
            "has no internal pull-up: fit 10 kΩ from it to 3.3 V "
            "and list it in buttons.external_pull_ups, or move the button"
        )
    if (harm := dict(chip.pins_low_at_reset).get(gpio)) and use.may_be_high_at_reset:
        return f"is a strapping pin: if {use.job} pulls it high at reset, {harm}"
    return None


def _misfits(chip: Chip, uses: list[PinUse]) -> int:
    return sum(bool(_objection(chip, use, use.gpio)) for use in uses)


def pin_mistakes(profile: Profile) -> Iterator[str]:
    chip, uses = chips.named(profile.chip), pin_uses(profile)
    best = min(chips.CHIPS, key=lambda each: _misfits(each, uses))
    if _misfits(best, uses) < _misfits(chip, uses):
        yield (
            f"chip: these pins were checked for the {chip.title}, but suit the {best.title} better."
            f' If that is your board, write chip = "{best.name}" above the first [section].'
        )
    unused = [n for n in _usable(chip) if all(use.gpio != n for use in uses)]
    first_use = {use.gpio: use for use in reversed(uses)}
    for use in uses:
        objection, first = _objection(chip, use, use.gpio), first_use[use.gpio]
        if not objection and first is not use:
            objection = f"is already used for {first.job} ({first.place})"
        if objection:
            free = [str(n) for n in unused if not _objection(chip, use, n)]
            fix = f"Free pins that suit: {', '.join(free)}" if free else "Swap it with another pin"
            yield f"{use.place}: GPIO {use.gpio} {objection}. {fix}."
    for gpio in profile.buttons.external_pull_ups:
        if gpio not in profile.buttons.seats + profile.buttons.menu:
            yield f"buttons.external_pull_ups: GPIO {gpio} has no button. Remove it from the list."
