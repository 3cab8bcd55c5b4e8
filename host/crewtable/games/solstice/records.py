"""Solstice records: the JSON form of a set-up and its actions, checked on the way in."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from crewtable.games import Malformed, Record, checks
from crewtable.games.checks import list_in, number_in, shown
from crewtable.games.solstice import words
from crewtable_core.games.solstice import actions, cards
from crewtable_core.games.solstice import books as row
from crewtable_core.games.solstice import setup as rule
from crewtable_core.games.solstice.actions import MOST_FRIGATES, NO_CHANGE, NONE
from crewtable_core.games.solstice.setup import SEATS, Setup

Action = checks.Action

CAPTAINS = {
    name.lower(): card
    for names in (words.KEYS, words.NAMES)
    for card, name in enumerate(names[: cards.BASE + 1])
}
_NO_VERB = cards.HILLETJE, cards.MAYKEN, cards.ANNA, cards.BASE, cards.FIRST_OFFICER
VERBS = {name: card for card, name in enumerate(words.KEYS) if card not in _NO_VERB} | {
    "lace_conquest": actions.LACE_CONQUEST,
    "end": actions.END,
    "conquer": actions.CONQUER,
    "spices": actions.SPICES,
    "build": actions.BUILD,
    "sink": actions.SINK,
    "gain_bonus": actions.GAIN_BONUS,
    "spend_bonus": actions.SPEND_BONUS,
    "destroy": actions.DESTROY,
    "lose": actions.LOSE,
    "give": actions.GIVE,
    "collect": actions.COLLECT,
    "draw": actions.DRAW,
    "play_on": actions.PLAY_ON,
    "take_turn": actions.TAKE_TURN,
    "win": actions.WIN,
    "undo": actions.UNDO,
}
VERB_NAMES = {verb: name for name, verb in VERBS.items()}

_SEATS = {seat: seat for seat in range(SEATS)}
_SHIPS = ["galleon", "frigate", *(f"frigate{ship}" for ship in range(2, MOST_FRIGATES + 1))]
_KINDS = dict(enumerate(_SHIPS[:2]))
_SPICES = {0: "pepper", 1: "vanilla"}
_AMOUNTS = range(-row.MOST_COUNTED, row.MOST_COUNTED + 1)
# For each letter of actions.ARGUMENTS: what a message calls it, and how each value is written
SPELLINGS: dict[str, tuple[str, dict[int, Any]]] = {
    "s": ("a seat from 0 to 3", _SEATS),
    "o": ("a seat from 0 to 3, or null", _SEATS | {NONE: None}),
    "h": ("the seat whose home it is, or null", _SEATS | {NONE: None}),
    "n": ("galleon, frigate, or frigate2 to frigate7", dict(enumerate(_SHIPS))),
    "k": ("galleon or frigate", _KINDS),
    "l": ("galleon, frigate or null", _KINDS | {NONE: None}),
    "b": ("bonus or marker", {0: "bonus", 1: "marker"}),
    "w": ("crew, frigate or fortress", {0: "crew", 1: "frigate", 2: "fortress"}),
    "p": ("pepper or vanilla", _SPICES),
    "q": ("pepper, vanilla or null", _SPICES | {NONE: None}),
    "a": ("an amount from -99 to 99", {NO_CHANGE + amount: amount for amount in _AMOUNTS}),
}
_CODES = {
    kind: {word: code for code, word in spelled.items()} for kind, (_, spelled) in SPELLINGS.items()
}

SETTINGS = {
    "home_counts": rule.HOME_COUNTS,
    "last_wins": rule.LAST_WINS,
    "eliminated_vote": rule.ELIMINATED_VOTE,
    "cards_any_time": rule.CARDS_ANY_TIME,
    "short_round": rule.SHORT_ROUND,
    "pepper_cap": rule.PEPPER_CAP,
    "vanilla_cap": rule.VANILLA_CAP,
    "frigate_limit": rule.FRIGATE_LIMIT,
    "frigate_move": rule.FRIGATE_MOVE,
    "start_frigates": rule.START_FRIGATES,
    "slots": rule.SLOTS,
}
OBJECTIONS = {
    "same_captain": "two seats have the same captain",
    "same_nation": "two seats have the same nation; the base game has three nations",
    "two_teams": "teams are two nations with two seats each",
    "base_markers": "the base game's nations have no Solstice markers",
    "many_markers": "a team has at most 3 markers in all",
}
# The parts of a position: where each starts in the books, its length, and its highest value
POSITION = {
    "planets": (row.PLANETS, SEATS, row.MOST_COUNTED),
    "pepper": (row.PEPPER, SEATS, row.MOST_COUNTED),
    "vanilla": (row.VANILLA, SEATS, row.MOST_COUNTED),
    "bonuses": (row.BONUSES, SEATS, rule.HIGHEST_RULES[rule.SLOTS]),
    "markers": (row.MARKERS, SEATS, rule.MOST_MARKERS),
    "placed": (row.PLACED, SEATS, rule.MOST_MARKERS),
    "galleons": (row.GALLEONS, SEATS, 1),
    "frigates": (row.FRIGATES, SEATS, MOST_FRIGATES),
    "waiting": (row.WAITING, SEATS, MOST_FRIGATES),
    "eliminated": (row.ELIMINATED, SEATS, 1),
    "homes": (row.HOMES, SEATS, NONE),
    "loot": (row.LOOT, SEATS, 15),
    "owed": (row.OWED, SEATS, row.MOST_COUNTED),
    "agreed": (row.AGREED, SEATS, 1),
    "slowed": (row.SLOWED, row.BOOSTED - row.SLOWED, row.MOST_COUNTED),
    "boosted": (row.BOOSTED, row.ON_TURN - row.BOOSTED, row.MOST_COUNTED),
    "turn": (row.ON_TURN, 1, SEATS - 1),
    "round": (row.ROUND, 1, row.MOST_COUNTED),
    "due": (row.DUE, 1, row.MOST_COUNTED),
    "asked": (row.ASKED, 1, NONE),
}


class Parsed(NamedTuple):
    setup: Setup
    actions: list[Action]


def _sized(value: object, what: str, size: int) -> list[Any]:
    items = list_in(value, what)
    if len(items) != size:
        raise Malformed(f"{what} must list {size} values, not {len(items)}")
    return items


def _flag(value: object, what: str) -> bool:
    if type(value) is not bool:
        raise Malformed(f"{what} must be true or false, not {shown(value)}")
    return value


def _named(value: object, what: str, known: Iterable[str]) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Malformed(f"{what} must stand in {{ }}, not be {shown(value)}")
    for name in value:
        if name not in known:
            raise Malformed(f"unknown {shown(name)} in {what}; there is {', '.join(known)}")
    return value


def _captain(name: object) -> int:
    if not isinstance(name, str) or name.lower() not in CAPTAINS:
        known = ", ".join(words.KEYS[: cards.BASE + 1])
        raise Malformed(f"unknown captain {shown(name)}; there is {known}")
    return CAPTAINS[name.lower()]


def _is_flag(index: int) -> bool:
    return rule.HIGHEST_RULES[index] == 1


def _read_rules(value: object) -> bytes:
    rules = bytearray(rule.USUAL_RULES)
    for name, given in _named(value, "settings", SETTINGS).items():
        index = SETTINGS[name]
        bounds = rule.LOWEST_RULES[index], rule.HIGHEST_RULES[index]
        rules[index] = _flag(given, name) if _is_flag(index) else number_in(given, name, *bounds)
    return bytes(rules)


def _read_position(value: object, setup: Setup) -> bytes:
    books = row.opening(setup)
    for name, given in _named(value, "position", POSITION).items():
        start, size, highest = POSITION[name]
        numbers = _sized(given, name, size) if size > 1 else [given]
        books[start : start + size] = [number_in(number, name, 0, highest) for number in numbers]
    if books[row.ASKED] != NONE and cards.ROXELANE not in setup.captains:
        raise Malformed("the position awaits a spice for Roxelane, who is not in the game")
    owed = books[row.DUE] or any(books[row.OWED : row.OWED + SEATS])
    if owed and cards.ESTEVAO not in setup.captains:
        raise Malformed("the position owes a spice to Estevão, who is not in the game")
    return bytes(books)


def read_setup(record: Record) -> Setup:
    given = {"markers": [0] * SEATS, "start": 0, "teams": False, "settings": {}}
    given |= {name: value for name, value in record.items() if value is not None}
    captains = bytes(map(_captain, _sized(given.get("captains"), "captains", SEATS)))
    chosen = _sized(given["markers"], "markers", SEATS)
    markers = bytes(number_in(count, "markers", 0, rule.MOST_MARKERS) for count in chosen)
    teams = _flag(given["teams"], "teams")
    if objection := rule.objection(captains, markers, teams):
        raise Malformed(OBJECTIONS[objection])
    start = number_in(given["start"], "start", 0, SEATS - 1)
    setup = Setup(captains, markers, start, teams, _read_rules(given["settings"]))
    if "position" in given:
        setup.position = _read_position(given["position"], setup)
    return setup


def _argument(kind: str, value: object) -> int:
    word = value.lower() if isinstance(value, str) else value
    if type(word) not in (str, int, type(None)) or word not in _CODES[kind]:
        found = "nothing" if value is None else shown(value)
        raise Malformed(f"expected {SPELLINGS[kind][0]}, not {found}")
    return _CODES[kind][word]


def read_action(value: object) -> Action:
    seat, verb, given = checks.split_action(value, VERBS)
    kinds = actions.ARGUMENTS.get(verb, "")
    if len(given) > len(kinds):
        raise Malformed(f"too many arguments for {VERB_NAMES[verb]}")
    first, second, *_ = *map(_argument, kinds, [*given, None, None]), 0, 0
    return _argument("s", seat), verb, first, second


_checked: checks.Checked = {}


def read_record(record: Record) -> Parsed:
    setup = read_setup(record)
    return Parsed(setup, checks.read_actions(record.get("actions", []), read_action, _checked))


@lru_cache(checks.MOST_REMEMBERED)
def _spelled(action: Action) -> tuple[Any, ...]:
    seat, verb, *codes = action
    kinds = actions.ARGUMENTS.get(verb, "")
    given = [SPELLINGS[kind][1][code] for kind, code in zip(kinds, codes, strict=False)]
    return seat, VERB_NAMES[verb], *(given[:1] if given[1:] == [None] else given)


def write_action(action: Action) -> list[Any]:
    return list(_spelled(action))


def changed_settings(setup: Setup) -> dict[str, int]:
    return {
        name: bool(setup.rules[index]) if _is_flag(index) else setup.rules[index]
        for name, index in SETTINGS.items()
        if setup.rules[index] != rule.USUAL_RULES[index]
    }


def write_record(setup: Setup, steps: Iterable[Action]) -> Record:
    record: Record = {
        "captains": [words.KEYS[captain] for captain in setup.captains],
        "markers": list(setup.markers),
    }
    optional = {"start": setup.start, "teams": setup.teams, "settings": changed_settings(setup)}
    record |= {name: value for name, value in optional.items() if value}
    if books := setup.position:
        record["position"] = {
            name: list(books[start : start + size]) if size > 1 else books[start]
            for name, (start, size, _) in POSITION.items()
        }
    return record | {"actions": list(map(write_action, steps))}
