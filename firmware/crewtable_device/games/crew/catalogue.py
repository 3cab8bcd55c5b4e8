"""The missions on flash: the campaign's, and the builder's own, which win where numbers clash."""

from crewtable_core.games.crew.files import CAMPAIGN_MISSIONS, CUSTOM_MISSIONS
from crewtable_core.games.crew.mission import Mission
from crewtable_device.storage import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_NUMBER = 1  # where it stands in an encoded mission


def _encoded_missions() -> "Iterator[bytes]":
    for path in (CUSTOM_MISSIONS, CAMPAIGN_MISSIONS):
        for encoded in files.fields_in(path):
            if len(encoded) > _NUMBER:
                yield encoded


def numbers() -> "list[int]":
    found = bytearray(256)
    for encoded in _encoded_missions():
        found[encoded[_NUMBER]] = 1
    return [number for number in range(256) if found[number]]


def mission(number: int) -> Mission:
    """That one, or else the first."""
    matches = [encoded for encoded in _encoded_missions() if encoded[_NUMBER] == number]
    return Mission(matches[0]) if matches else mission(numbers()[0])
