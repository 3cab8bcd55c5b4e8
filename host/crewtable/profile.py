"""A profile: the pins, readers, LEDs and power supply of one build."""

import tomllib
from importlib.resources import files
from typing import Literal

from pydantic import BaseModel, ConfigDict

LightRole = Literal["top", "middle", "bottom", "used", "turn"]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Pad(Section):
    seat: int | None = None  # from 1; the centre pad has none
    reader: Literal["rc522", "pn532"]
    cs: int
    gain_db: Literal[18, 23, 33, 38, 43, 48] = 33


class Power(Section):
    supply_ma: int
    fields: Literal[1, 2]


class Spi(Section):
    sck: int
    mosi: int
    miso: int
    hz: int
    reset: int


class Screen(Section):
    sda: int
    scl: int
    address: int
    hz: int


class Lights(Section):
    pin: int
    colour_order: Literal["GRB", "RGB"]
    seat_order: tuple[int, ...]
    each_seat: tuple[LightRole, ...]


class Buttons(Section):
    seats: tuple[int, ...]
    menu: tuple[int, int, int]
    external_pull_ups: tuple[int, ...]


class Piezo(Section):
    pin: int


class Profile(Section):
    name: str
    hands: Literal["scanned", "unscanned"]
    pads: tuple[Pad, ...]
    power: Power
    spi: Spi
    screen: Screen
    lights: Lights
    buttons: Buttons
    piezo: Piezo

    @property
    def light_budget_ma(self) -> int:
        """What the supply has left for the LEDs when all else draws its worst."""
        others_ma = 90 + 45 + 19 * len(self.pads) + 100 * self.power.fields
        return self.power.supply_ma - others_ma


def load_profile(name: str) -> Profile:
    text = (files("crewtable_profiles") / f"{name}.toml").read_text(encoding="utf-8-sig")
    return Profile.model_validate(tomllib.loads(text))
