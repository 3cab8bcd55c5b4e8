"""Solstice records for tests: written in short, or played at random."""

import random

from crewtable.games.solstice import records, words
from crewtable_core.games.solstice import actions
from crewtable_core.games.solstice.match import Match
from crewtable_core.games.solstice.setup import HIGHEST_RULES, LOWEST_RULES

EXAMPLE = {
    "id": "s1",
    "game": "solstice",
    "captains": ["gokhan", "baltasar", "hilletje", "base"],
    "markers": [0, 2, 3, 0],
    "actions": [[0, "conquer", None], [0, "conquer", 1], [0, "end"]],
}


def _word(word):
    return None if word == "-" else int(word) if word.lstrip("-").isdigit() else word


def record(steps="", captains="gokhan baltasar hilletje base", **fields):
    """Steps are written as "0 conquer -, 0 end"."""
    listed = [list(map(_word, step.split())) for step in steps.split(",") if step.strip()]
    captains = captains.split()
    markers = [0 if captain == "base" else 3 for captain in captains]
    usual = {"game": "solstice", "captains": captains, "markers": markers}
    return usual | {"actions": listed} | fields


WHOLE_GAME = record(
    "0 roxelane 1, 1 give vanilla, 0 astronomer, 0 conquer -, 0 end, 1 baltasar 2 galleon, 1 end,"
    "2 lace_conquest 3, 2 end, 0 conquer 1, 0 undo, 0 spices 1 -1, 0 conquer 2, 0 conquer -",
    "roxelane baltasar hilletje base",
)


def _random_setup(dice):
    nations = [words.KEYS[first : first + 4] for first in (0, 4, 8)]
    if dice.random() < 0.2:
        pairs = dice.sample([*nations, ["base"] * 2], 2)
        captains = [captain for nation in pairs for captain in dice.sample(nation, 2)]
        fields, counts = {"teams": True}, [2, 1, 0, 3]
    else:
        captains = [*map(dice.choice, nations), "base"]
        fields, counts = {}, [dice.choice((0, 1, 2, 3, 3, 3)) for _ in captains]
    seats = [(c, 0 if c == "base" else n) for c, n in zip(captains, counts, strict=True)]
    dice.shuffle(seats)
    fields["settings"] = {
        name: bool(value) if HIGHEST_RULES[index] == 1 else value
        for name, index in dice.sample(list(records.SETTINGS.items()), 3)
        for value in [dice.randint(LOWEST_RULES[index], min(5, HIGHEST_RULES[index]))]
    }
    fields |= {"markers": [count for _, count in seats], "start": dice.randrange(4)}
    return record("", " ".join(captain for captain, _ in seats), **fields)


def random_record(seed, length=80):
    """Mostly accepted actions of every verb, with mistakes and undos among them."""
    dice = random.Random(seed)
    made = _random_setup(dice) | {"id": f"r{seed}"}
    played = Match(records.read_setup(made))
    rare = actions.WIN, actions.LOSE, actions.DRAW, actions.UNDO, actions.SINK, actions.CONQUER
    verbs = [verb for verb in records.VERBS.values() for _ in range(1 if verb in rare else 5)]
    while len(made["actions"]) < length and played.referee.result() == "open":
        seat, verb = dice.randrange(4), dice.choice(verbs)
        values = [dice.choice(actions.VALUES[kind]) for kind in actions.ARGUMENTS.get(verb, "")]
        action = (seat, verb, *values, 0, 0)[:4]
        refused = verb != actions.UNDO and played.referee.would_refuse(*action)
        # What any seat can do at any time would otherwise crowd out the cards.
        if dice.random() < (0.01 if refused else 0.2 if verb >= actions.SPICES else 1):
            played.act(*action)
            made["actions"].append(records.write_action(action))
    return made
