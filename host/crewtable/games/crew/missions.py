"""Turns a mission as people write it, a TOML table, into what the referee reads, and back."""

import struct
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from crewtable.games.tricks import records
from crewtable_core import fields
from crewtable_core.games.crew import goals
from crewtable_core.games.crew import mission as missions
from crewtable_core.games.crew.mission import Mission
from crewtable_core.tricks import cards

CARDS = records.CARDS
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
CREW_SIZES = ("2", "3", "4", "5")
DRAWN = "any"  # among fixed tasks, in the place of one that is drawn
FIRST_FORMAT_LETTERS = frozenset([*map(chr, range(ord(" "), ord("~") + 1)), *"äöüÄÖÜß"])
FIRST_FORMAT_FIELDS = 4
WINNING_KINDS = (goals.CARDS_WIN, goals.CARDS_WIN_RISING)
FLAGS = {
    "dead_zone": missions.DEAD_ZONE,
    "handover": missions.ALLOWS_HANDOVER,
    "mute_chosen": missions.MUTES_CHOSEN,
}
CHOICES = {
    ("token_change", "swap"): missions.ALLOWS_SWAP,
    ("token_change", "move"): missions.ALLOWS_MOVE,
    ("asks", "good_or_bad"): missions.ASKS_GOOD_OR_BAD,
}
DEFAULTS = {
    "title": "",
    "briefing": "",
    "tasks": 0,
    "fixed_tasks": [],
    "tokens": [],
    "assign": "draft",
    "radio_from_trick": 1,
    "draw_after_trick": 0,
    "goals": [],
    "no_goal": False,
    "who": "anyone",
    "at_least": 0,
    "at_most": MOST_TRICKS,
    "no_others": False,
    "count": 0,
}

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
    table = {**DEFAULTS, **table}
    kind = GOAL_KINDS.index(table["kind"])
    match kind:
        case goals.TRICK_COUNT:
            values = table["at_least"], table["at_most"]
        case goals.TAKES_TRICKS:
            tricks = {goals.FINAL_TRICK if n == "final" else 1 << n for n in table["tricks"]}
            values = sum(tricks), table["no_others"]
        case goals.BALANCED:
            values = table["gap"], 0
        case goals.OMEGA_IN_FINAL:
            values = 0, 0
        case _:
            values = card_set(table["cards"]), table["count"]
    return kind, WHO.index(table["who"]), *values


def namings(table: Table) -> list[int]:
    """The ways in which a mission names players. A sound one has at most one."""
    named = {goal.get("who") for goal in table.get("goals", ())}
    chooses = "chosen" in named or table.get("mute_chosen") or table.get("assign") == "decision"
    wanted = {
        missions.NAMES_CHOSEN: chooses,
        missions.NAMES_ROLES: named & {"first_role", "last_role"},
        missions.NAMES_HOLDER: "announce" in table or "left_of_holder" in named,
    }
    return [naming for naming, is_wanted in wanted.items() if is_wanted]


def task_counts(table: Table) -> dict[str, int]:
    """By the crew's size."""
    tasks: int | dict[str, int] = table.get("tasks", 0)
    return tasks if isinstance(tasks, dict) else dict.fromkeys(CREW_SIZES, tasks)


def _later_fields(table: Table) -> tuple[bytes, ...]:
    """None for a mission that the first format can hold, which so keeps its bytes."""
    fixed = bytes(CARDS.get(name, cards.NO_CARD) for name in table["fixed_tasks"]).rstrip(b"\0")
    counts = bytes(task_counts(table)[size] for size in CREW_SIZES)
    later = fixed, counts if len(set(counts)) > 1 else b"", table["briefing"].encode()
    names_winner = any(
        kind in WINNING_KINDS and who for kind, who, *_ in map(_goal, table["goals"])
    )
    has_new_letters = not FIRST_FORMAT_LETTERS.issuperset(table["title"])
    return later if any(later) or table["no_goal"] or names_winner or has_new_letters else ()


def is_first_format(mission: Mission) -> bool:
    return len(fields.unpack(mission.encoded)) == FIRST_FORMAT_FIELDS


def compile_mission(table: Table) -> Mission:
    """Expects a table that is known to be sound; see mission_check."""
    table = {**DEFAULTS, **table}
    options = [bit for key, bit in FLAGS.items() if table.get(key)]
    options += [bit for (key, value), bit in CHOICES.items() if table.get(key) == value]
    rules = (
        table["number"],
        max(task_counts(table).values()),
        ASSIGNMENTS.index(table["assign"]),
        max(namings(table), default=missions.NAMES_NOBODY),
        CARDS[table["announce"]] if "announce" in table else cards.NO_CARD,
        sum(options),
        table["radio_from_trick"],
        table["draw_after_trick"],
    )
    tokens = bytes(TOKENS.index(token) for token in table["tokens"])
    packed_goals = [struct.pack(missions.GOAL_FORMAT, *_goal(g)) for g in table["goals"]]
    first = bytes(rules), tokens, b"".join(packed_goals), table["title"].encode()
    return Mission(fields.pack(first + _later_fields(table)))


def _card_words(card_set: int) -> str:
    suits, ranks = card_set >> goals.SUITS_SHIFT, card_set & cards.ALL_RANKS
    words = []
    if suits != 31:
        for word, mask in sorted(SUIT_WORDS.items(), key=lambda item: -item[1].bit_count()):
            if suits & mask == mask:
                words.append(word)
                suits &= ~mask
    if ranks != cards.ALL_RANKS:
        words += [str(rank) for rank in range(1, 10) if ranks >> rank & 1]
    return " ".join(words)


def _goal_table(kind: int, who: int, first: int, second: int) -> Table:
    table: dict[str, Any] = {"kind": GOAL_KINDS[kind], "who": WHO[who]}
    match kind:
        case goals.TRICK_COUNT:
            table |= {"at_least": first, "at_most": second}
        case goals.TAKES_TRICKS:
            tricks = [n or "final" for n in (*range(1, MOST_TRICKS + 1), 0) if first >> n & 1]
            table |= {"tricks": tricks, "no_others": bool(second)}
        case goals.BALANCED:
            table["gap"] = first
        case goals.OMEGA_IN_FINAL:
            pass
        case _:
            table |= {"cards": _card_words(first), "count": second}
    return _without_defaults(table)


def _without_defaults(table: Table) -> dict[str, Any]:
    return {key: value for key, value in table.items() if DEFAULTS.get(key) != value}


def mission_table(mission: Mission) -> dict[str, Any]:
    """The inverse of compile_mission. Of a set-up's mission, it has what holds for that crew."""
    table = {
        "number": mission.number,
        "title": mission.title,
        "briefing": mission.briefing.decode(),
        "tasks": dict(zip(CREW_SIZES, mission.counts, strict=False)) or mission.task_count,
        "fixed_tasks": [cards.name(card) if card else DRAWN for card in mission.fixed],
        "tokens": [TOKENS[token] for token in mission.tokens],
        "assign": ASSIGNMENTS[mission.assignment],
        "announce": cards.name(mission.announced_card) if mission.announced_card else None,
        "radio_from_trick": mission.radio_from_trick,
        "draw_after_trick": mission.draw_after_trick,
        **{key: True for key, bit in FLAGS.items() if mission.options & bit},
        **{key: value for (key, value), bit in CHOICES.items() if mission.options & bit},
        "goals": [_goal_table(*goal) for goal in mission.goals],
        "no_goal": not (mission.task_count or mission.goals),
    }
    return _without_defaults(table)


@cache
def campaign_missions() -> dict[int, Mission]:
    tables = tomllib.loads(Path(__file__).with_name("missions.toml").read_text("utf-8"))["mission"]
    return {table["number"]: compile_mission(table) for table in tables}


def is_custom(mission: Mission) -> bool:
    built_in = campaign_missions().get(mission.number)
    return not built_in or built_in.encoded != mission.encoded
