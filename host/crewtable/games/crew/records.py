"""Attempt records: the JSON form of a set-up and its actions, checked on the way in."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from itertools import chain
from typing import Any, NamedTuple

from crewtable.games import Malformed, Record, checks
from crewtable.games.checks import list_in, number_in, shown
from crewtable.games.crew.missions import CARDS, campaign_missions, is_custom, mission_table
from crewtable_core.games.crew import pack, verbs
from crewtable_core.games.crew.mission import DEAD_ZONE, Mission
from crewtable_core.games.crew.setup import Setup
from crewtable_core.tricks import actions, cards
from crewtable_core.tricks.deal import NOBODY

Action = checks.Action

ARGUMENTS: dict[str, Mapping[Any, int]] = {
    "card": CARDS,
    "direction": {"left": verbs.LEFT, "right": verbs.RIGHT},
    "position": {"highest": actions.HIGHEST, "only": actions.ONLY, "lowest": actions.LOWEST},
}
VERBS: dict[str, tuple[int, tuple[str, ...]]] = {
    "play": (actions.PLAY, ("card",)),
    "take": (verbs.TAKE, ("card",)),
    "pass": (actions.PASS, ("card",)),
    "distress": (verbs.DISTRESS, ("direction",)),
    "choose": (verbs.CHOOSE, ("seat",)),
    "announce": (verbs.ANNOUNCE, ("card",)),
    "audit": (actions.AUDIT, ("card",)),
    "undo": (actions.UNDO, ()),
    "give_up": (actions.GIVE_UP, ()),
    "abandon": (verbs.ABANDON, ()),
    "radio": (actions.RADIO, ("card", "position")),
    "give": (verbs.GIVE, ("card", "seat")),
    "handover": (verbs.HANDOVER, ("card", "seat")),
    "swap": (verbs.SWAP, ("card", "card")),
    "move": (verbs.MOVE, ("card", "card")),
    "roles": (verbs.ROLES, ("seat", "seat")),
}
# A table logs what it refuses too, such as a radio card that has no position in its hand.
_MAY_BE_BLANK = (actions.RADIO, actions.PASS, actions.AUDIT)
_VERB_NAMES = {code: name for name, (code, _) in VERBS.items()}
_WORDS = {kind: {code: word for word, code in words.items()} for kind, words in ARGUMENTS.items()}
_card_name = cache(cards.name)
_PLAYING_CARDS = {hard: frozenset(pack.playing_cards(hard)) for hard in (False, True)}
_TASK_CARDS = {hard: frozenset(pack.task_cards(hard)) for hard in (False, True)}


class Parsed(NamedTuple):
    setup: Setup
    actions: list[Action]


def _argument(kind: str, value: object, seats: int) -> int:
    if kind == "seat":
        return number_in(value, "a seat", 0, seats - 1)
    if isinstance(value, str):
        code = ARGUMENTS[kind].get(value.upper() if kind == "card" else value.lower())
        if code is not None:
            return code
    raise Malformed(f"unknown {kind} {shown(value)}")


def _distinct_cards(names: list[Any], allowed: frozenset[int], what: str) -> bytes:
    with suppress(KeyError, TypeError):
        codes = bytes(map(CARDS.__getitem__, names))
        if len(allowed.intersection(codes)) == len(codes):
            return codes
    seen = bytearray()
    for name in names:
        card = _argument("card", name, 0)
        if card in seen:
            raise Malformed(f"duplicate card {cards.name(card)} in the {what}")
        if card not in allowed:
            raise Malformed(f"{cards.name(card)} cannot be among the {what} of this game")
        seen.append(card)
    return bytes(seen)


def _mission(record: Record) -> Mission:
    number, definition = record.get("mission"), record.get("definition")
    if definition is not None:
        from crewtable.games.crew.mission_check import Mistake, checked_mission

        if not isinstance(definition, dict):
            raise Malformed(f"definition must be a mission in {{ }}, not {shown(definition)}")
        try:
            return checked_mission(definition | {"number": number})
        except Mistake as mistake:
            raise Malformed(f"the mission's definition: {mistake}") from None
    mission = campaign_missions().get(number) if type(number) is int else None
    if mission is None:
        raise Malformed(f"unknown mission {shown(number)}")
    return mission


def _read_hands(setup: Setup, value: object) -> None:
    hands = [list_in(hand, "a hand") for hand in list_in(value, "hands")]
    if len(hands) != setup.seats:
        raise Malformed(f"{len(hands)} hands for {setup.seats} seats")
    deck = _PLAYING_CARDS[setup.hard]
    dealt = _distinct_cards(list(chain(*hands)), deck, "hands")
    sizes = [len(hand) for hand in hands]
    if len(dealt) != len(deck) or min(sizes) != setup.total_tricks:
        raise Malformed(f"wrong hand sizes {sizes}: all {len(deck)} cards are dealt evenly")
    if setup.jarvis != NOBODY and sizes[setup.jarvis] != max(sizes):
        raise Malformed(f"wrong hand sizes {sizes}: JARVIS has {max(sizes)} cards")
    for seat, size in enumerate(sizes):
        setup.hands.append(dealt[:size])
        if cards.TOP_TRUMP in dealt[:size]:
            setup.commander = seat
        dealt = dealt[size:]


def _read_tasks(setup: Setup, value: object) -> None:
    names, count = list_in(value, "tasks"), setup.mission.task_count
    if len(names) != count:
        raise Malformed(f"wrong task count {len(names)}: this mission has {count}")
    turned_up = names[: count - names.count(None)]
    setup.tasks.extend(_distinct_cards(turned_up, _TASK_CARDS[setup.hard], "tasks"))


def read_setup(record: Record) -> Setup:
    players = number_in(record.get("players"), "players", 2, 5)
    hard = record.get("hard") or False
    if hard is not False and (hard is not True or players != 3):
        raise Malformed("hard must be true or false, and is for three players only")
    if players != 2 and record.get("jarvis") is not None:
        raise Malformed("JARVIS joins two players only")
    jarvis = number_in(record.get("jarvis"), "jarvis", 0, 2) if players == 2 else NOBODY
    setup = Setup(_mission(record), max(players, 3), jarvis, hard)
    if record.get("hands") is not None:
        _read_hands(setup, record["hands"])
    elif "commander" in record:
        setup.commander = number_in(record["commander"], "commander", 0, setup.seats - 1)
    else:
        raise Malformed("a record needs hands or, if unscanned, the commander")
    if setup.commander == jarvis:
        raise Malformed("JARVIS cannot have rocket 4")
    _read_tasks(setup, record.get("tasks", []))
    return setup


def _short_verbs(setup: Setup) -> tuple[int, ...]:
    """Those whose last argument may be left out in this game."""
    dead_zone, unscanned = bool(setup.mission.options & DEAD_ZONE), not setup.hands
    return (actions.AUDIT,) + (actions.RADIO,) * dead_zone + (actions.PASS,) * unscanned


def read_action(value: object, setup: Setup) -> Action:
    seat, (verb, kinds), given = checks.split_action(value, VERBS)
    if not len(kinds) - (verb in _short_verbs(setup)) <= len(given) <= len(kinds):
        wanted = " and ".join(f"a {kind}" for kind in kinds)
        raise Malformed(f"{_VERB_NAMES[verb]} takes {wanted or 'nothing'}")
    if verb in _MAY_BE_BLANK and len(given) == len(kinds) and given[-1] is None:
        given.pop()
    codes = [_argument(kind, word, setup.seats) for kind, word in zip(kinds, given, strict=False)]
    first, second, *_ = *codes, 0, 0
    return _argument("seat", seat, setup.seats), verb, first, second


_checked: dict[tuple[int, tuple[int, ...]], checks.Checked] = {}  # for each kind of game


def read_record(record: Record) -> Parsed:
    setup = read_setup(record)
    checked = _checked.setdefault((setup.seats, _short_verbs(setup)), {})
    listed = record.get("actions", [])
    return Parsed(setup, checks.read_actions(listed, lambda it: read_action(it, setup), checked))


@cache
def _speller(short_verbs: tuple[int, ...]) -> Callable[[Action], tuple[Any, ...]]:
    @lru_cache(checks.MOST_REMEMBERED)
    def spelled(action: Action) -> tuple[Any, ...]:
        seat, verb, *codes = action
        name = _VERB_NAMES[verb]
        words = [
            code if kind == "seat" else _WORDS[kind].get(code)
            for kind, code in zip(VERBS[name][1], codes, strict=False)
        ]
        if verb in short_verbs and words[-1] is None:
            words.pop()
        return seat, name, *words

    return spelled


def write_action(action: Action, setup: Setup) -> list[Any]:
    return list(_speller(_short_verbs(setup))(action))


def players(setup: Setup) -> int:
    return setup.seats - (setup.jarvis != NOBODY)


def write_record(setup: Setup, steps: Iterable[Action]) -> Record:
    mission = setup.mission
    record: Record = {"mission": mission.number, "players": players(setup)}
    if is_custom(mission):
        record["definition"] = mission_table(mission)
        del record["definition"]["number"]
    if setup.jarvis != NOBODY:
        record["jarvis"] = setup.jarvis
    if setup.hard:
        record["hard"] = True
    if setup.hands:
        record["hands"] = [list(map(_card_name, hand)) for hand in setup.hands]
    else:
        record["commander"] = setup.commander
    face_down = setup.mission.task_count - len(setup.tasks)
    record["tasks"] = list(map(_card_name, setup.tasks)) + [None] * face_down
    record["actions"] = list(map(list, map(_speller(_short_verbs(setup)), steps)))
    return record
