"""The missions on flash: the campaign's, and the builder's own, which win where numbers clash."""

from crewtable_core import fields
from crewtable_core.games.crew.files import CAMPAIGN_MISSIONS, CUSTOM_MISSIONS
from crewtable_core.games.crew.mission import Mission
from crewtable_device.storage import files


def encoded_missions() -> "dict[int, bytes]":
    """By number. It takes a few kilobytes, so nobody keeps it."""
    found = {}
    for path in (CAMPAIGN_MISSIONS, CUSTOM_MISSIONS):
        try:
            for encoded in fields.unpack(files.read(path)):
                found[encoded[1]] = encoded
        except (ValueError, IndexError):  # a damaged file costs only its own missions
            pass
    return found


def numbers() -> "list[int]":
    return sorted(encoded_missions())


def mission(number: int) -> Mission:
    """That one, or else the first."""
    found = encoded_missions()
    return Mission(found.get(number) or found[min(found)])
