"""Crews and campaigns at a virtual table, by its keys and its screen alone."""

import re

from crewtable.games.crew import players, records
from samples import records as vectors

GRID = "abcdefghijklmnopqrstuvwxyz-0✓←_´⇧.×"
WIDTH = 7


def spell(table, signs):
    """Steers to each sign of the grid, and takes it."""
    for sign in signs:
        at = GRID.index(re.search(r"\[(.)\]", "".join(table.screen.rows[2:7]))[1])
        wanted = GRID.index(sign)
        for _ in range((wanted // WIDTH - at // WIDTH) % (len(GRID) // WIDTH)):
            table.keys.left()
        for _ in range((wanted - at) % WIDTH):
            table.keys.middle()
        table.keys.right()


def sit_down(table, count=4):
    table.keys.menu("Crew and seats")
    for seat in range(count):
        table.seat(seat).press()
    table.keys.right()


def give_up(table):
    """One attempt at the mission on offer, unscanned, by a crew that is seated."""
    table.keys.right()
    table.seat(0).tap("R4")
    if table.seat(0).place is table.centre:
        table.seat(0).press()
    table.keys.menu("Give up")
    table.keys.right()
    table.keys.right()


def abandon(table):
    table.keys.menu("Abandon")
    table.keys.right()
    table.keys.right()


def win(table, mission=1):
    record = next(r for r in vectors("wins") if r["mission"] == mission)
    setup, steps = records.read_record(record)
    players.seat_crew(table, setup).play(steps)


def scores_on(table):
    """By mission, from the menu's logbook."""
    table.keys.menu("Logbook")
    scores, before = {}, None
    while scores != before:
        before = dict(scores)
        found = re.findall(r"Mission (\d+) +(\d+)", "\n".join(table.screen.rows[1:7]))
        scores |= {int(mission): int(score) for mission, score in found}
        table.keys.middle()
    table.keys.left()
    table.keys.left()
    return scores


def scores_in(campaign):
    """Of a line from `logs campaign --json`."""
    return {each["mission"]: each["score"] for each in campaign["missions"]}
