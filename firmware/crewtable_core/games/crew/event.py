"""What a box knows of a tournament: the rules, its crew, and how far that crew has come."""

import struct

from crewtable_core import fields
from crewtable_core.games.crew import campaign
from crewtable_core.wire import EVENT_FOLDER

# Beside the plan, each mission's deals are in a file named for its number: fields, each an
# encoded attempt without actions.
PLAN_FILE = EVENT_FOLDER + "/plan"
PROGRESS_KEY = 0x81  # the plan's place in the state, beside each game's progress
_NUMBERS = "<BBBIII"


class Plan:
    def __init__(self, label: bytes, crew_name: str, missions: bytes) -> None:
        self.label = label  # an attempt's label is this, its mission and its number
        self.crew_name = crew_name
        self.missions = missions
        self.players = 4
        self.allows_undo = False
        self.time_limit = 0  # seconds, or 0 for none
        self.seconds = 0  # played in finished attempts
        self.serial = 0  # of the last journal entry that the scores take in
        self.scores = campaign.Campaign()
        self.piles = b""  # by card, where it lay after the last attempt

    def next_deal(self) -> "tuple[int, int] | None":
        """The mission and attempt, whatever the time."""
        for mission in self.missions:
            if not self.scores.marks(mission) & (campaign.WON | campaign.ABANDONED):
                return mission, self.scores.attempts(mission) + 1
        return None

    def is_out_of_time(self) -> bool:
        return 0 < self.time_limit <= self.seconds

    def encode(self) -> bytes:
        rules = self.players, self.allows_undo, self.scores.limit, self.time_limit
        numbers = struct.pack(_NUMBERS, *(rules + (self.seconds, self.serial)))
        names = self.label, self.crew_name.encode(), self.missions
        return fields.pack(names + (numbers, self.scores.encoded, self.piles))


def decode_plan(encoded: bytes) -> Plan:
    label, crew_name, missions, numbers, scores, piles = fields.unpack(encoded)
    plan = Plan(label, crew_name.decode(), missions)
    values = struct.unpack(_NUMBERS, numbers)
    plan.players, undo, limit, plan.time_limit, plan.seconds, plan.serial = values
    plan.allows_undo, plan.scores, plan.piles = bool(undo), campaign.Campaign(scores, limit), piles
    return plan
