"""Turns a mission as people write it, a TOML table, into the form that the referee reads."""

import struct
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from crewtable_core import fields
from crewtable_core.crew import cards, goals
from crewtable_core.crew import mission as missions
from crewtable_core.crew.mission import Mission

CARDS = {cards.name(card): card for card in cards.playing_cards(hard=False)}
TOKENS = ("", "1", "2", "3", "4", "5", ">", ">>", ">>>", ">>>>", "omega")
ASSIGNMENTS = ("draft", "decision", "distribution")
WHO = ("anyone", "commander", "chosen", "first_role", "last_role", "left_of_holder")
GOAL_KINDS = (
    "trick_count",
    "takes_tricks",
    "never_wins_with",
    "cards_win",
    "cards_win_rising",
    "collects",
    "balanced",
    "omega_in_final",
)
SUIT_WORDS = {"pink": 1, "blue": 2, "green": 4, "yellow": 8, "coloured": 15, "rockets": 16}
MOST_TRICKS = 13

Table = Mapping[str, Any]


def card_set(words: str) -> int:
    """The cards of the named suits and ranks, as in "pink blue 1 2". None named means all."""
    suits = ranks = 0
    for word in words.split():
        if word in SUIT_WORDS:
            suits |= SUIT_WORDS[word]
        else:
            ranks |= 1 << int(word)
    return (suits or 31) << goals.SUITS_SHIFT | (ranks or cards.ALL_RANKS)


def _goal(table: Table) -> tuple[int, int, int, int]:
    kind = GOAL_KINDS.index(table["kind"])
    match kind:
        case goals.TRICK_COUNT:
            values = table.get("at_least", 0), table.get("at_most", MOST_TRICKS)
        case goals.TAKES_TRICKS:
            tricks = {goals.FINAL_TRICK if n == "final" else 1 << n for n in table["tricks"]}
            values = sum(tricks), table.get("no_others", False)
        case goals.BALANCED:
            values = table["gap"], 0
        case goals.OMEGA_IN_FINAL:
            values = 0, 0
        case _:
            values = card_set(table["cards"]), table.get("count", 0)
    return kind, WHO.index(table.get("who", "anyone")), *values


def _naming(table: Table) -> int:
    named = {goal.get("who") for goal in table.get("goals", ())}
    if "chosen" in named or table.get("mute_chosen") or table.get("assign") == "decision":
        return missions.NAMES_CHOSEN
    if named & {"first_role", "last_role"}:
        return missions.NAMES_ROLES
    return missions.NAMES_HOLDER if "announce" in table else missions.NAMES_NOBODY


def compile_mission(table: Table) -> Mission:
    """Expects a table that is known to be sound."""
    options = {
        missions.DEAD_ZONE: table.get("dead_zone"),
        missions.ALLOWS_HANDOVER: table.get("handover"),
        missions.MUTES_CHOSEN: table.get("mute_chosen"),
        missions.ALLOWS_SWAP: table.get("token_change") == "swap",
        missions.ALLOWS_MOVE: table.get("token_change") == "move",
        missions.ASKS_GOOD_OR_BAD: table.get("asks") == "good_or_bad",
    }
    rules = (
        table["number"],
        table.get("tasks", 0),
        ASSIGNMENTS.index(table.get("assign", "draft")),
        _naming(table),
        CARDS[table["announce"]] if "announce" in table else cards.NO_CARD,
        sum(option for option, wanted in options.items() if wanted),
        table.get("radio_from_trick", 1),
        table.get("draw_after_trick", 0),
    )
    tokens = bytes(TOKENS.index(token) for token in table.get("tokens", ()))
    packed_goals = [struct.pack(missions.GOAL_FORMAT, *_goal(g)) for g in table.get("goals", ())]
    title = table.get("title", "").encode()
    return Mission(fields.pack((bytes(rules), tokens, b"".join(packed_goals), title)))


@cache
def campaign_missions() -> dict[int, Mission]:
    tables = tomllib.loads(Path(__file__).with_name("missions.toml").read_text("utf-8"))["mission"]
    return {table["number"]: compile_mission(table) for table in tables}
