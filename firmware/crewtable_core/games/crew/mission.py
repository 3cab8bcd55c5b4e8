"""A mission as data, and the bytes that store it in the mission file and in every attempt.

The first format has four fields. A mission that needs more than that format's firmware can do has
seven, even if the last three are empty, so that older code refuses it and never misjudges it.
"""

import struct

from crewtable_core import fields

TYPE_CHECKING = False
if TYPE_CHECKING:
    Goal = tuple[int, int, int, int]  # kind, who, and two values; see goals.py

FORMAT = 2
FEWEST_PLAYERS = 2
GOAL_FORMAT = "<BBHH"
GOAL_BYTES = 6

# Who gets the tasks
DRAFT = 0
DECISION = 1
DISTRIBUTION = 2

# Who is named before anything else
NAMES_NOBODY = 0
NAMES_CHOSEN = 1
NAMES_ROLES = 2
NAMES_HOLDER = 3

# Options, as bits
DEAD_ZONE = 1
ALLOWS_HANDOVER = 2
MUTES_CHOSEN = 4
ALLOWS_SWAP = 8
ALLOWS_MOVE = 16
ASKS_GOOD_OR_BAD = 32

# Order tokens: 1 to 5 are themselves, and n arrows are ARROWS + n.
NO_TOKEN = 0
ARROWS = 5
OMEGA = 10

# Whom a goal is about
ANYONE = 0
COMMANDER = 1
CHOSEN = 2
FIRST_ROLE = 3
LAST_ROLE = 4
LEFT_OF_HOLDER = 5

# What a goal comes to after a trick. Any other answer is the cause of its failure.
PENDING = ""
MET = "met"


class Mission:
    def __init__(self, encoded: bytes) -> None:
        self.encoded = encoded
        rules, self.tokens, goals, title, *more = fields.unpack(encoded)
        # `fixed` has the first tasks' cards, with NO_CARD for one that is drawn.
        # `counts` is empty, or has the task counts for 2 to 5 players; `task_count` is the largest.
        self.fixed, self.counts, self.briefing = more or (b"", b"", b"")
        (
            self.number,
            self.task_count,
            self.assignment,
            self.naming,
            self.announced_card,
            self.options,
            self.radio_from_trick,
            self.draw_after_trick,  # 0: no draw
        ) = rules
        self.goals: list[Goal] = [
            struct.unpack_from(GOAL_FORMAT, goals, start)
            for start in range(0, len(goals), GOAL_BYTES)
        ]
        self.title = title.decode()
