"""A crew as a table keeps it: its settings and its campaigns. Loaded when needed."""

import json
import struct

from crewtable_core import fields, journal, wire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MOST_CREWS = 10
MOST_CAMPAIGNS = 14  # of one crew; with every mission played, they just fit a sealed record
LONGEST_NAME = 20
LONGEST_PLAYER = 12
# All other settings are a crew's own.
TABLE_SETTINGS = ("game", "brightness", "sound", "turned", wire.SEATED_SETTING)


class Campaign:
    def __init__(self, game: int, standing: bytes, progress: bytes) -> None:
        self.game = game
        self.id, self.last, self.count, self.number = struct.unpack(journal.STANDING, standing)
        self.progress = progress  # the game's own bytes, such as its scores

    def standing(self) -> bytes:
        return struct.pack(journal.STANDING, self.id, self.last, self.count, self.number)

    def is_blank(self) -> bool:
        return not (self.count or self.progress)


class Crew:
    def __init__(self, crew_id: bytes, settings: "dict[str, Any]") -> None:
        self.id = crew_id
        self.settings = settings
        self.campaigns: list[Campaign] = []  # the latest in play comes first

    def name(self) -> str:
        return str(self.settings.get(wire.NAME_SETTING, ""))

    def is_blank(self) -> bool:
        return all(each.is_blank() for each in self.campaigns)

    def of_game(self, game: int) -> "list[Campaign]":
        return [each for each in self.campaigns if each.game == game]

    def play(self, campaign: Campaign) -> None:
        """Puts it in play. Past the limit, the one that has rested longest is dropped."""
        others = [
            each
            for each in self.campaigns
            if each.game != campaign.game or not (each.id == campaign.id or each.is_blank())
        ]
        self.campaigns = [campaign] + others[: MOST_CAMPAIGNS - 1]

    def begin(self, game: int, campaign_id: bytes, progress: bytes = b"") -> None:
        numbers = [each.number + (not each.is_blank()) for each in self.of_game(game)]
        standing = struct.pack(journal.STANDING, campaign_id, b"", 0, max(numbers + [0]))
        self.play(Campaign(game, standing, progress))

    def progress(self) -> "dict[int, bytes]":
        """As the state holds it while this crew is seated."""
        parts = {wire.CREW_KEY: self.id}
        for each in reversed(self.campaigns):
            parts[each.game], parts[wire.CREW_KEY + each.game] = each.progress, each.standing()
        return parts

    def catch_up(self, settings: "dict[str, Any]", progress: "dict[int, bytes]") -> None:
        """For the seated crew, whose file is older than the table's settings and state."""
        self.settings = {key: settings[key] for key in settings if key not in TABLE_SETTINGS}
        for key in progress:
            game = key - wire.CREW_KEY
            if game > 0 and key < wire.PRIVATE_KEYS:
                self.play(Campaign(game, progress[key], progress.get(game, b"")))

    def encode(self) -> bytes:
        parts = [bytes((journal.STATE_VERSION,)) + self.id, json.dumps(self.settings).encode()]
        for each in self.campaigns:
            parts += [bytes((each.game,)) + each.standing(), each.progress]
        return journal.seal(fields.pack(parts))


def decode(stored: bytes) -> "Crew | None":
    """None if it is damaged."""
    data = journal.unseal(stored)
    if not data:
        return None
    head, settings, *parts = fields.unpack(data)
    if head[0] > journal.STATE_VERSION:
        raise journal.NewerFormat(head[0])
    crew = Crew(head[1:], json.loads(settings))
    for index in range(0, len(parts), 2):
        crew.campaigns.append(Campaign(parts[index][0], parts[index][1:], parts[index + 1]))
    return crew
