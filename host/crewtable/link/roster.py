"""The crews that a table keeps."""

import json
import struct
from binascii import crc32
from typing import NamedTuple

from crewtable.errors import CrewtableError
from crewtable.link.client import Link, Refused
from crewtable_core import crews, fields, journal, wire
from crewtable_core.crews import Crew

_DAMAGE = AttributeError, LookupError, RecursionError, TypeError, ValueError, struct.error


class Roster(NamedTuple):
    crews: list[Crew]  # the seated one, and then the others by name
    chain: int  # of the journal, at that moment
    check: int  # by which the table knows that it has not changed since
    keepers: bytes  # the file of that name

    @property
    def seated(self) -> Crew:
        return self.crews[0]


def _decoded(reply: bytes) -> Roster:
    seated, keepers, *stored = fields.unpack(reply)
    chain, settings, *parts = fields.unpack(seated)
    progress = {part[0]: part[1:] for part in parts}
    found = {crew.id: crew for crew in map(crews.decode, stored) if crew}
    first = found.pop(progress[wire.CREW_KEY], None) or Crew(progress[wire.CREW_KEY], {})
    first.catch_up(dict(json.loads(settings)), progress)
    others = sorted(found.values(), key=lambda crew: crew.name().casefold())
    return Roster([first, *others], int.from_bytes(chain, "little"), crc32(seated), keepers)


def read_roster(link: Link) -> Roster | None:
    """None from a table that cannot say, such as one with firmware from before there were crews."""
    try:
        return _decoded(link.request(wire.CREWS, b""))
    except Refused:
        return None
    except journal.NewerFormat:
        raise CrewtableError("The table's crews have a newer format. Upgrade crewtable.") from None
    except _DAMAGE:
        return None
