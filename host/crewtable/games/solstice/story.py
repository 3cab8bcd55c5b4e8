"""Tells a game step by step. More actions add steps, and change none that were told."""

import json
from collections.abc import Iterable, Iterator

from crewtable.games import Step
from crewtable.games.solstice import records, words
from crewtable_core.games.solstice import actions, cards
from crewtable_core.games.solstice import books as row
from crewtable_core.games.solstice.actions import NO_CHANGE, NONE
from crewtable_core.games.solstice.match import Match
from crewtable_core.games.solstice.referee import Referee
from crewtable_core.games.solstice.setup import SEATS, Setup

# Each verb with its arguments in place, and where it differs, with nobody as the first
PHRASES = {
    "gokhan": ("looks through the crew cards of {}",),
    "roxelane": ("demands a spice from {}",),
    "aslan": ("buys a frigate from {} for 2 vanilla",),
    "ilkay": ("destroys an empty tile",),
    "baltasar": ("slows the {1} of {0}",),
    "antao": ("moves an Astrolabe from under the {1} of {0}", "moves an Astrolabe"),
    "estevao": ("claims a spice from the next collection of {}",),
    "vasco": ("shifts the galleon within its tile",),
    "lijsbet": ("recruits 2 crew members for 3 pepper",),
    "janissary": ("has a Janissary take a crew card from {}",),
    "astronomer": ("has an Astronomer place an Archipelago",),
    "boatswain": ("has a Boatswain cross a ship or a fortress",),
    "engineer": ("has an Engineer place an Astrolabe",),
    "saboteur": ("has a Saboteur discard a {1} of {0}",),
    "watch_officer": ("has an Officer of the Watch speed up the {}",),
    "commodore": ("has a Commodore trade 1 Lace for 1 {}",),
    "lace_conquest": ("pays 3 Lace for a planet of {}", "pays 3 Lace for a free planet"),
    "end": ("ends the turn",),
    "conquer": ("conquers a planet from {}", "conquers a free planet"),
    "spices": ("books {} pepper and {} vanilla",),
    "build": ("gets a {}",),
    "sink": ("loses a {}",),
    "gain_bonus": ("gains a bonus marker",),
    "spend_bonus": ("spends a bonus marker",),
    "destroy": ("destroys a marker that {} had placed",),
    "lose": ("loses the home planet of {} to nobody", "loses a planet to nobody"),
    "give": ("gives Roxelane 1 {}",),
    "collect": ("collects 1 {}", "collects nothing"),
    "draw": ("votes for a draw",),
    "play_on": ("refuses the draw",),
    "take_turn": ("takes the turn",),
    "win": ("claims the win for the team",),
    "undo": ("asks for an undo",),
}
_NOUNS = {"crew": "crew member", "marker": "Solstice marker", "bonus": "bonus marker"}


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def _argument(setup: Setup, kind: str, code: int) -> str:
    if kind == "a":
        return f"{code - NO_CHANGE:+}"
    word = records.SPELLINGS[kind][1][code]
    if type(word) is int:
        return words.seat(setup, code)
    return f"frigate {code}" if kind == "n" and code > 1 else _NOUNS.get(word, word or "ship")


def _action(setup: Setup, action: records.Action) -> str:
    seat, verb, *codes = action
    kinds = actions.ARGUMENTS.get(verb, "")
    arguments = [_argument(setup, kind, code) for kind, code in zip(kinds, codes, strict=False)]
    phrase = PHRASES[records.VERB_NAMES[verb]][-1 if codes[0] == NONE else 0]
    return f"{words.seat(setup, seat)} {phrase.format(*arguments)}"


def _standing(referee: Referee, seat: int) -> str:
    books, nation = referee.books, referee.setup.nation(seat)
    counts = {"planets": row.PLANETS, "pepper": row.PEPPER, "vanilla": row.VANILLA}
    if nation != cards.BASE_NATION:
        counts[words.MARKERS[nation]] = row.MARKERS
    return ", ".join(f"{name} {books[start + seat]}" for name, start in counts.items())


def _set_up(referee: Referee) -> Iterator[str]:
    setup = referee.setup
    mode = "two teams" if setup.teams else "four nations"
    yield f"Solstice for {mode}{', continued' if setup.position else ''}"
    if changed := records.changed_settings(setup):
        listed = (f"{name.replace('_', ' ')} {json.dumps(it)}" for name, it in changed.items())
        yield f"House rules: {', '.join(listed)}"
    for order, corner in enumerate(words.CORNERS):
        seat = (setup.start + order) % SEATS
        where = "" if setup.teams else f", {corner}"
        nation = words.NATIONS[setup.nation(seat)]
        yield f"{words.seat(setup, seat)}: {nation}{where}; {_standing(referee, seat)}"


def _events(played: Match, action: records.Action) -> Iterator[str]:
    setup, referee = played.setup, played.referee
    undone = played.last_action() if action[1] == actions.UNDO else None
    survivors = referee.survivors()
    refusal = played.act(*action)
    if undone:
        yield f"Taken back: {_action(setup, undone)}"
    elif refusal:
        yield f"{_action(setup, action)} (refused: {refusal.replace('_', ' ')})"
    elif action[1] == actions.END:
        yield f"{_action(setup, action)}: {_standing(referee, action[0])}"
    else:
        yield _action(setup, action)
    for seat in survivors:
        if referee.books[row.ELIMINATED + seat]:
            yield f"{words.seat(setup, seat)} has no planet left, and is out"


def tell(setup: Setup, steps: Iterable[records.Action]) -> Iterator[Step]:
    played = Match(setup)
    referee = played.referee
    yield from (Step("Set-up", _sentence(text)) for text in _set_up(referee))
    for action in steps:
        was_open = referee.result() == "open"
        chapter = f"Round {referee.books[row.ROUND]}" if was_open else "Result"
        yield from (Step(chapter, _sentence(text)) for text in _events(played, action))
        if was_open and referee.result() != "open":
            yield Step("Result", words.outcome(referee))
