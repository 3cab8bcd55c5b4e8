"""A profile: the pins, readers, LEDs and power supply of one build."""

from crewtable.profile.loading import built_in_profiles, check_chip, load_profile, stored_profile
from crewtable.profile.model import (
    Buttons,
    LightRole,
    Lights,
    Pad,
    Piezo,
    Power,
    Profile,
    Screen,
    Spi,
)
from crewtable.profile.pins import PinUse, pin_uses

__all__ = [
    "Buttons",
    "LightRole",
    "Lights",
    "Pad",
    "Piezo",
    "PinUse",
    "Power",
    "Profile",
    "Screen",
    "Spi",
    "built_in_profiles",
    "check_chip",
    "load_profile",
    "pin_uses",
    "stored_profile",
]
