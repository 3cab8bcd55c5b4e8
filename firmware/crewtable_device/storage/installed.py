"""The games that the firmware was built with."""

import json

from crewtable_core import wire
from crewtable_device.storage import files


def games() -> "list[tuple[str, int, dict[str, str]]]":
    """Each one's package, number, and name by language. A new table plays the first."""
    listed: list[tuple[str, int, dict[str, str]]] = json.loads(files.read(wire.GAMES_FILE))
    return listed
