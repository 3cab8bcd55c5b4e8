"""The missions on a table: the campaign's, and custom ones that add to them or override them."""

import struct
from collections.abc import Mapping

from crewtable.errors import CrewtableError
from crewtable.link.client import Link, Refused
from crewtable_core import fields, wire
from crewtable_core.games.crew.files import CAMPAIGN_MISSIONS, CUSTOM_MISSIONS
from crewtable_core.games.crew.mission import Mission


def _read(link: Link, path: str) -> dict[int, Mission]:
    try:
        missions = [Mission(encoded) for encoded in fields.unpack(link.get_file(path))]
    except Refused as refused:
        if refused.reason != "missing":
            raise
        return {}
    except (ValueError, struct.error):
        raise CrewtableError(
            f"The table's {path} is damaged. `crewtable missions push --replace` writes custom"
            " missions anew, and `crewtable flash` the campaign's."
        ) from None
    return {mission.number: mission for mission in missions}


def read_campaign(link: Link) -> dict[int, Mission]:
    return _read(link, CAMPAIGN_MISSIONS)


def read_custom(link: Link) -> dict[int, Mission]:
    return _read(link, CUSTOM_MISSIONS)


def write_custom(link: Link, missions: Mapping[int, Mission]) -> None:
    """All at once or not at all. An attempt under way holds its own copy of its mission."""
    data = fields.pack(missions[number].encoded for number in sorted(missions))
    if len(data) > wire.MAX_FILE_BYTES:
        raise CrewtableError(
            f"These {len(missions)} missions take {len(data)} bytes, and a table has room for"
            f" {wire.MAX_FILE_BYTES}. Push fewer, with --replace."
        )
    link.put_file(CUSTOM_MISSIONS, data)
