"""Goes through a game once, for its story and for the board after each action."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from crewtable.games.replays import RESULT, SET_UP, Chapter, Moment, Replay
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


def _argument(setup: Setup, kind: str, code: int, names: Sequence[str]) -> str:
    if kind == "a":
        return f"{code - NO_CHANGE:+}"
    word = records.SPELLINGS[kind][1][code]
    if type(word) is int:
        return words.seat(setup, code, names)
    return f"frigate {code}" if kind == "n" and code > 1 else _NOUNS.get(word, word or "ship")


def _action(
    setup: Setup, action: records.Action, names: Sequence[str], *, opening: bool = False
) -> str:
    seat, verb, *codes = action
    given = zip(actions.ARGUMENTS.get(verb, ""), codes, strict=False)
    arguments = [_argument(setup, kind, code, names) for kind, code in given]
    phrase = PHRASES[records.VERB_NAMES[verb]][-1 if codes[0] == NONE else 0]
    return f"{words.seat(setup, seat, names, opening=opening)} {phrase.format(*arguments)}"


def _standing(referee: Referee, seat: int) -> str:
    books, nation = referee.books, referee.setup.nation(seat)
    counts = {"planets": row.PLANETS, "pepper": row.PEPPER, "vanilla": row.VANILLA}
    if nation != cards.BASE_NATION:
        counts[words.MARKERS[nation]] = row.MARKERS
    return ", ".join(f"{name} {books[start + seat]}" for name, start in counts.items())


def _set_up(referee: Referee, names: Sequence[str]) -> Iterator[str]:
    setup = referee.setup
    mode = "two teams" if setup.teams else "four nations"
    yield f"Solstice for {mode}{', continued' if setup.position else ''}."
    if changed := records.changed_settings(setup):
        listed = (f"{name.replace('_', ' ')} {json.dumps(it)}" for name, it in changed.items())
        yield f"House rules: {', '.join(listed)}."
    for order, corner in enumerate(words.CORNERS):
        seat = (setup.start + order) % SEATS
        where = "" if setup.teams else f", {corner}"
        nation = words.NATIONS[setup.nation(seat)]
        player = words.seat(setup, seat, names, opening=True)
        yield f"{player}: {nation}{where}; {_standing(referee, seat)}."


def _accepted(
    referee: Referee, action: records.Action, survivors: list[int], names: Sequence[str]
) -> Iterator[str]:
    """`survivors` are those from before the action."""
    setup = referee.setup
    said = _action(setup, action, names, opening=True)
    yield f"{said}: {_standing(referee, action[0])}." if action[1] == actions.END else f"{said}."
    for seat in survivors:
        if referee.books[row.ELIMINATED + seat]:
            yield f"{words.seat(setup, seat, names, opening=True)} has no planet left, and is out."


def _chapter(referee: Referee) -> Chapter:
    number = referee.books[row.ROUND]
    return Chapter(number, f"Round {number}") if referee.result() == "open" else RESULT


def tell(
    setup: Setup,
    steps: Iterable[records.Action],
    names: Sequence[str] = (),
    draw: Callable[[Referee, Chapter], Any] = lambda referee, chapter: None,
) -> Replay:
    """`draw` makes each moment's position."""
    played, replay = Match(setup), Replay()
    referee = played.referee
    replay.add(Moment(SET_UP, list(_set_up(referee, names)), draw(referee, SET_UP)))
    for index, action in enumerate(steps):
        chapter, survivors, last = _chapter(referee), referee.survivors(), played.last_action()
        stands = False
        if refusal := played.act(*action):
            said = _action(setup, action, names, opening=True)
            lines = [f"{said} (refused: {refusal.replace('_', ' ')})."]
        elif last and action[1] == actions.UNDO:
            replay.take_back()
            chapter, lines = _chapter(referee), [f"Taken back: {_action(setup, last, names)}."]
        else:
            stands, lines = True, list(_accepted(referee, action, survivors, names))
        position = draw(referee, chapter)
        moments = [Moment(chapter, lines, position, index)]
        if stands and referee.result() != "open":
            moments.append(Moment(RESULT, [words.outcome(referee, names)], position, index))
        replay.add(*moments, stands=stands)
    return replay
