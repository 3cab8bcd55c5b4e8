"""Checks a mission that a person wrote, and refuses what the referee could not judge."""

from collections.abc import Callable, Collection
from typing import Any
from unicodedata import normalize

from crewtable.errors import CrewtableError
from crewtable.games.checks import Malformed, number_in, shown
from crewtable.games.crew import missions
from crewtable.games.crew.missions import CARDS, MOST_TRICKS, SUIT_WORDS, TOKENS, Table
from crewtable_core.games.crew.goals import includes
from crewtable_core.games.crew.mission import NAMES_CHOSEN, Mission
from crewtable_core.games.crew.pack import playing_cards

MAX_TASKS = 10
MAX_GOALS = 4
MAX_TITLE = 21
GERMAN_LETTERS = "äöüÄÖÜß"
LAST_DRAW = 6  # later, one of five players could hold only a card that the radio exempts
RANKS = tuple("123456789")
SYNONYMS = {"colored": "coloured", "rocket": "rockets", "ω": "omega"}

# Takes a key and its value, and returns the value as compile_mission wants it.
Reader = Callable[[str, Any], Any]


class Mistake(CrewtableError):
    def __init__(self, key: str, text: str) -> None:
        super().__init__(text)
        self.key = key
        self.goal: int | None = None  # the index of the goal that has the key


def suggestion(word: object, known: Collection[str]) -> str:
    from difflib import get_close_matches

    close = get_close_matches(word[:40], known, n=1) if isinstance(word, str) else []
    return f'did you mean "{close[0]}"?' if close else f"use one of: {', '.join(known)}"


def _whole(lowest: int, highest: int) -> Reader:
    def read(key: str, value: Any) -> int:
        try:
            return number_in(value, key, lowest, highest)
        except Malformed as error:
            raise Mistake(key, str(error)) from None

    return read


def _one_of(*known: str) -> Reader:
    def read(key: str, value: Any) -> str:
        word = str(value).strip().lower() if type(value) in (str, int) else ""
        word = SYNONYMS.get(word, word)
        if word not in known:
            raise Mistake(key, f"{key} cannot be {shown(value)}; {suggestion(word, known)}")
        return word

    return read


def _list_of(read_item: Reader, most: int) -> Reader:
    def read(key: str, value: Any) -> list[Any]:
        if not isinstance(value, list):
            raise Mistake(key, f"{key} must be a list in [ ], not {shown(value)}")
        if len(value) > most:
            raise Mistake(key, f"{len(value)} {key} are too many; the limit is {most}")
        return [read_item(key, item) for item in value]

    return read


def _flag(key: str, value: Any) -> bool:
    if not isinstance(value, bool):
        raise Mistake(key, f"{key} must be true or false, without quotes, not {shown(value)}")
    return value


def _text(key: str, value: Any) -> str:
    if not isinstance(value, str):
        raise Mistake(key, f"{key} must be text in quotes, not {shown(value)}")
    return normalize("NFC", value)


def _title(key: str, value: Any) -> str:
    title = _text(key, value)
    if len(title) > MAX_TITLE:
        raise Mistake(key, f"the title has {len(title)} characters; the screen fits {MAX_TITLE}")
    for letter in title:
        if not (" " <= letter <= "~" or letter in GERMAN_LETTERS):
            raise Mistake(key, f"the screen has no {shown(letter)}; use ASCII or {GERMAN_LETTERS}")
    return title


def _card(key: str, value: Any) -> str:
    name = _text(key, value).upper()
    if name not in CARDS:
        raise Mistake(key, f'{shown(value)} is no card; write P, B, G, Y or R and a rank, as "P9"')
    return name


def _count_cards(words: str) -> int:
    return sum(includes(missions.card_set(words), card) for card in CARDS.values())


def _card_set(key: str, value: Any) -> str:
    read_word = _one_of(*SUIT_WORDS, *RANKS)
    words = " ".join(read_word(key, word) for word in _text(key, value).replace(",", " ").split())
    if not _count_cards(words):
        raise Mistake(key, f"no card is among {shown(value)}; rockets go from 1 to 4")
    return words


def _trick(key: str, value: Any) -> int | str:
    word: str = _one_of(*map(str, range(1, MOST_TRICKS + 1)), "final")(key, value)
    return word if word == "final" else int(word)


def _read(table: Table, readers: dict[str, Reader], needed: Collection[str], what: str) -> Table:
    clean = {}
    for written, value in table.items():
        key = written.lower()
        if key not in readers:
            raise Mistake(key, f"{what} has no {shown(written)}; {suggestion(key, readers)}")
        if key in clean:
            raise Mistake(key, f"{key} is given twice; remove one")
        clean[key] = readers[key](key, value)
    for key in needed:
        if key not in clean:
            raise Mistake(key, f'{what} needs "{key}"; add it')
    return clean


_SOMEONE = _one_of(*missions.WHO[1:])
_TRICKS = _whole(0, MOST_TRICKS)
_KIND = _one_of(*missions.GOAL_KINDS)
_NEEDED = ("who", "tricks", "cards", "gap")  # by each kind of goal that has them
_GOAL_KEYS: dict[str, dict[str, Reader]] = {
    "trick_count": {"who": _SOMEONE, "at_least": _TRICKS, "at_most": _TRICKS},
    "takes_tricks": {"who": _SOMEONE, "tricks": _list_of(_trick, 14), "no_others": _flag},
    "never_wins_with": {"who": _one_of(*missions.WHO), "cards": _card_set},
    "cards_win": {"cards": _card_set, "count": _whole(1, MOST_TRICKS)},
    "cards_win_rising": {"cards": _card_set},
    "collects": {"who": _SOMEONE, "cards": _card_set},
    "balanced": {"gap": _whole(1, MOST_TRICKS - 1)},
    "omega_in_final": {},
}
_MISSION_KEYS: dict[str, Reader] = {
    "number": _whole(1, 255),
    "title": _title,
    "tasks": _whole(0, MAX_TASKS),
    "tokens": _list_of(_one_of(*TOKENS[1:]), MAX_TASKS),
    "assign": _one_of(*missions.ASSIGNMENTS),
    "token_change": _one_of("swap", "move"),
    "announce": _card,
    "asks": _one_of("yes_or_no", "good_or_bad"),
    "radio_from_trick": _whole(1, MOST_TRICKS + 1),
    "draw_after_trick": _whole(0, LAST_DRAW),
    "goals": _list_of(lambda _, goal: goal, MAX_GOALS),
} | dict.fromkeys(missions.FLAGS, _flag)


def _goal(table: object, tokens: list[str]) -> Table:
    if not isinstance(table, dict):
        raise Mistake("kind", 'a goal stands in braces, as { kind = "balanced", gap = 1 }')
    kinds = [value for key, value in table.items() if key.lower() == "kind"]
    if not kinds:
        raise Mistake("kind", f'a goal needs "kind"; {suggestion(None, missions.GOAL_KINDS)}')
    kind = _KIND("kind", kinds[0])
    keys = _GOAL_KEYS[kind]
    needed = ["cards"] if kind == "never_wins_with" else [key for key in keys if key in _NEEDED]
    goal = _read(table, {"kind": _KIND} | keys, needed, f"the goal {kind}")
    fewest, most = goal.get("at_least", 0), goal.get("at_most", MOST_TRICKS)
    if kind == "trick_count" and (fewest, most) == (0, MOST_TRICKS):
        raise Mistake("kind", "this trick_count asks for nothing; add at_least or at_most")
    if fewest > most:
        raise Mistake("at_least", f"at_least is {fewest}, above at_most; lower it to {most}")
    if goal.get("tricks") == []:
        raise Mistake("tricks", 'tricks is empty; list some, as [1, "final"]')
    if kind in ("cards_win", "cards_win_rising"):
        cards = _count_cards(goal["cards"])
        if goal.get("count", 0) > cards:
            raise Mistake("count", f"there are only {cards} such cards; lower count")
        if goal.get("count", cards) > MOST_TRICKS:
            raise Mistake("cards", f"{cards} cards cannot each win a trick; name fewer")
    if kind == "omega_in_final" and "omega" not in tokens:
        raise Mistake("kind", 'omega_in_final needs an omega task; add "omega" to tokens')
    return goal


def _check_tasks(table: Table) -> None:
    tasks, tokens = table.get("tasks", 0), table.get("tokens", [])
    if len(tokens) > tasks:
        raise Mistake("tokens", f"more tokens than tasks; set tasks to at least {len(tokens)}")
    for token in tokens:
        if tokens.count(token) > 1:
            raise Mistake("tokens", f'the token "{token}" is there twice; remove one')
        before = TOKENS[TOKENS.index(token) - 1]
        if token not in ("1", ">", "omega") and before not in tokens:
            raise Mistake("tokens", f'tokens leave no gaps; "{token}" needs "{before}" too')
    assign, change = table.get("assign", "draft"), table.get("token_change")
    if not tasks and not table.get("goals"):
        raise Mistake("tasks", "this mission asks for nothing; add tasks or goals")
    if not tasks and (assign != "draft" or table.get("handover")):
        key = "handover" if assign == "draft" else "assign"
        raise Mistake(key, f"{key} is about tasks, and there are none; add tasks")
    if change and assign != "draft":
        raise Mistake("token_change", "tokens change only before a draft; remove assign")
    if change == "swap" and len(tokens) < 2:
        raise Mistake("token_change", "a swap needs two tokens; add tokens")
    if change == "move" and not 0 < len(tokens) < tasks:
        raise Mistake("token_change", "a move needs a token and a task without one; add either")


def _check_naming(table: Table) -> None:
    namings = missions.namings(table)
    if len(namings) > 1:
        raise Mistake(
            "announce" if "announce" in table else "goals",
            "a mission names players in one way only; keep either a chosen player (decision and"
            " mute_chosen name one too), or the two roles, or the holder of a card",
        )
    about_holder = any(goal.get("who") == "left_of_holder" for goal in table["goals"])
    if about_holder and "announce" not in table:
        raise Mistake("goals", 'left_of_holder needs a card; add one, as announce = "P9"')
    if "announce" in table and not about_holder:
        raise Mistake("announce", 'no goal uses the card; add one with who = "left_of_holder"')
    if "announce" in table and CARDS[table["announce"]] not in playing_cards(hard=True):
        raise Mistake("announce", 'nobody holds that card in the hard variant; pick one like "P9"')
    if "asks" in table and namings != [NAMES_CHOSEN]:
        raise Mistake("asks", 'asks is about choosing a player; add a goal with who = "chosen"')


def checked_mission(written: Table) -> Mission:
    table = dict(_read(written, _MISSION_KEYS, ["number"], "a mission"))
    goals = []
    for index, goal in enumerate(table.get("goals", ())):
        try:
            goals.append(_goal(goal, table.get("tokens", [])))
        except Mistake as mistake:
            mistake.goal = index
            raise
    table["goals"] = goals
    _check_tasks(table)
    _check_naming(table)
    return missions.compile_mission(table)
