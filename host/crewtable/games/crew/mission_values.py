"""Reads the values in a mission that a person wrote, one key at a time."""

from collections.abc import Callable, Collection
from typing import Any
from unicodedata import normalize

from crewtable.errors import CrewtableError
from crewtable.firmware import font
from crewtable.games.checks import Malformed, number_in, shown
from crewtable.games.crew import missions
from crewtable.games.crew.missions import CARDS, CREW_SIZES, DRAWN, MOST_TRICKS, SUIT_WORDS, Table
from crewtable_core.games.crew.goals import includes
from crewtable_core.games.crew.pack import task_cards
from crewtable_core.tricks import cards

MAX_TASKS = 10
MAX_TITLE = 21
MAX_BRIEFING = 160  # an event's nine deals, each with its mission, then fit one file on a box
RANKS = tuple("123456789")
SUITS = [word for word in SUIT_WORDS if word != "coloured"]
SYNONYMS = {"colored": "coloured", "rocket": "rockets", "ω": "omega"}
# What word processors put in place of the signs that were typed
PLAIN_SIGNS = str.maketrans("‘’‚“”„–—", "'''\"\"\"--")
_BY_SIZE = "{ 3 = 2, 4 = 3, 5 = 4 }"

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


def whole(lowest: int, highest: int) -> Reader:
    def read(key: str, value: Any) -> int:
        try:
            return number_in(value, key, lowest, highest)
        except Malformed as error:
            raise Mistake(key, str(error)) from None

    return read


def one_of(*known: str) -> Reader:
    def read(key: str, value: Any) -> str:
        word = str(value).strip().lower() if type(value) in (str, int) else ""
        word = SYNONYMS.get(word, word)
        if word not in known:
            raise Mistake(key, f"{key} cannot be {shown(value)}; {suggestion(word, known)}")
        return word

    return read


def list_of(read_item: Reader, most: int) -> Reader:
    def read(key: str, value: Any) -> list[Any]:
        if not isinstance(value, list):
            raise Mistake(key, f"{key} must be a list in [ ], not {shown(value)}")
        if len(value) > most:
            raise Mistake(key, f"{len(value)} {key} are too many; the limit is {most}")
        return [read_item(key, item) for item in value]

    return read


def flag(key: str, value: Any) -> bool:
    if not isinstance(value, bool):
        raise Mistake(key, f"{key} must be true or false, without quotes, not {shown(value)}")
    return value


def _text(key: str, value: Any) -> str:
    if not isinstance(value, str):
        raise Mistake(key, f"{key} must be text in quotes, not {shown(value)}")
    return normalize("NFC", value)


def _for_the_screen(key: str, text: str) -> str:
    text = text.translate(PLAIN_SIGNS)
    for letter in text:
        if letter not in font.glyphs():
            raise Mistake(key, f"the screen has no {shown(letter)}; write the {key} without it")
    return text


def title(key: str, value: Any) -> str:
    text = _text(key, value)
    if len(text) > MAX_TITLE:
        raise Mistake(key, f"the title has {len(text)} characters; the screen fits {MAX_TITLE}")
    return _for_the_screen(key, text)


def briefing(key: str, value: Any) -> str:
    """Text or a list of lines. Indents and empty lines go, as the screen has no room for them."""
    written = "\n".join(_text(key, part) for part in (value if type(value) is list else [value]))
    lines = (" ".join(line.split()) for line in written.splitlines())
    text = "\n".join(_for_the_screen(key, line) for line in lines if line)
    if len(text) > MAX_BRIEFING:
        raise Mistake(key, f"the briefing has {len(text)} characters; the limit is {MAX_BRIEFING}")
    return text


def card(key: str, value: Any) -> str:
    name = _text(key, value).upper()
    if name not in CARDS:
        raise Mistake(key, f'{shown(value)} is no card; write P, B, G, Y or R and a rank, as "P9"')
    return name


def task_card(key: str, value: Any) -> str:
    if _text(key, value).lower() == DRAWN:
        return DRAWN
    name = card(key, value)
    if CARDS[name] not in task_cards(hard=False):
        raise Mistake(key, f"{name} is a rocket, and no task card; use a cards_win goal for it")
    return name


def task_count(key: str, value: Any) -> int | dict[str, int]:
    """One for all crews, or one for each size. Two players and JARVIS may go by that for three."""
    count = whole(0, MAX_TASKS)
    if isinstance(value, list):
        raise Mistake(key, f"{key} is a count, as 3 or {_BY_SIZE}; cards go in fixed_tasks")
    if not isinstance(value, dict):
        return int(count(key, value))
    for size in value:
        if size not in CREW_SIZES:
            raise Mistake(key, f"a crew has 2 to 5 players, not {shown(size)}; write {_BY_SIZE}")
    for size in CREW_SIZES[1:]:
        if size not in value:
            raise Mistake(key, f"{key} has no count for {size} players; write {_BY_SIZE}")
    return {size: count(key, value.get(size, value["3"])) for size in CREW_SIZES}


def count_cards(words: str) -> int:
    return sum(includes(missions.card_set(words), card) for card in CARDS.values())


def card_set(key: str, value: Any) -> str:
    read_word = one_of(*SUIT_WORDS, *RANKS)
    written = _text(key, value)
    if code := CARDS.get(written.strip().upper()):
        written = f"{SUITS[cards.suit(code)]} {cards.rank(code)}"
    words = " ".join(read_word(key, word) for word in written.replace(",", " ").split())
    if not count_cards(words):
        raise Mistake(key, f"no card is among {shown(value)}; rockets go from 1 to 4")
    return words


def trick(key: str, value: Any) -> int | str:
    word: str = one_of(*map(str, range(1, MOST_TRICKS + 1)), "final")(key, value)
    return word if word == "final" else int(word)


def keys(table: Table, readers: dict[str, Reader], needed: Collection[str], what: str) -> Table:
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
