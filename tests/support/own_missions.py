"""Custom missions in the second format: seeded ones, and automatic players to play them."""

from random import Random

from crewtable.games.crew import tactics
from crewtable.games.crew.mission_check import Mistake, checked_mission
from crewtable.games.crew.missions import ASSIGNMENTS, is_first_format
from crewtable.games.crew.solver import random_deals
from crewtable_core.games.crew.attempt import Attempt


def mission(number=60, **keys):
    return checked_mission({"number": number} | keys)


def wins(who, cards, kind="cards_win", **keys):
    return {"kind": kind, "who": who, "cards": cards} | keys


def random_mission(random):
    while True:
        who = random.choice(["commander", "chosen", "first_role"])
        cards = random.choice(["green 1", "pink 9", "rockets", "9", "rockets 3 4"])
        goal = random.choice([{}, {"count": 1}, {"kind": "cards_win_rising"}])
        options = {
            "briefing": ['Größe \\ "□9"', "tasks = {"],
            "tasks": random.choice([3, {size: random.randrange(5) for size in "2345"}]),
            "fixed_tasks": random.sample(["P9", "G1", "G9", "Y4", "any"], random.randint(1, 3)),
            "tokens": random.sample(["1", "2", "omega"], random.randint(1, 3)),
            "assign": random.choice(ASSIGNMENTS),
            "token_change": random.choice(["swap", "move"]),
            "draw_after_trick": 1,
            "goals": [wins(who, cards, **goal)],
            "no_goal": True,
        }
        try:
            made = mission(**{key: it for key, it in options.items() if random.random() < 0.45})
        except Mistake:
            continue
        if not is_first_format(made):
            return made


def random_setup(seed):
    random = Random(seed)
    players, hard = random.choice([(2, False), (3, False), (3, True), (4, False), (5, False)])
    return next(random_deals(random_mission(random), players, seed, hard=hard))


def play_out(setup, seconds=0.0):
    played = Attempt(setup)
    while seats := tactics.awaited(played.referee):
        assert not played.act(*tactics.move(played.referee, seats[0], seconds))
    return played
