"""The missions on a table: the campaign's, and custom ones that add to them or override them."""

import struct
from collections.abc import Iterable, Mapping

from crewtable.errors import CrewtableError
from crewtable.games.crew.missions import is_first_format
from crewtable.games.phrasing import listed
from crewtable.link.client import Link, Refused
from crewtable_core import fields, wire
from crewtable_core.games.crew.files import CAMPAIGN_MISSIONS, CUSTOM_MISSIONS
from crewtable_core.games.crew.mission import FORMAT, Mission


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


def _reads_our_format(link: Link) -> bool:
    try:
        return link.call("missions") >= bytes((FORMAT,))
    except Refused as refused:
        if refused.reason != "unknown call":
            raise
        return False


def require_firmware_for(link: Link, missions: Iterable[Mission]) -> None:
    """Older firmware would crash on a mission that it cannot read, at every start."""
    newer = sorted(mission.number for mission in missions if not is_first_format(mission))
    if newer and not _reads_our_format(link):
        raise CrewtableError(
            f"The table's firmware is too old for mission{'s' * (len(newer) > 1)} {listed(newer)}."
            " Nothing changed. Run `crewtable flash`, and try again."
        )


def to_file(missions: Mapping[int, Mission]) -> bytes:
    return fields.pack(missions[number].encoded for number in sorted(missions))


def write_custom(link: Link, missions: Mapping[int, Mission]) -> None:
    """All at once or not at all. An attempt under way holds its own copy of its mission."""
    data = to_file(missions)
    if len(data) > wire.MAX_FILE_BYTES:
        raise CrewtableError(
            f"These {len(missions)} missions take {len(data)} bytes, and a table has room for"
            f" {wire.MAX_FILE_BYTES}. Push fewer, with --replace, or shorten briefings."
        )
    require_firmware_for(link, missions.values())
    link.put_file(CUSTOM_MISSIONS, data)
