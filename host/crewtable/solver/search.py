"""Finds a way to win from one position, and has the referee confirm it."""

import time
from collections.abc import Iterable
from copy import deepcopy
from itertools import chain

from crewtable.crew.records import Action
from crewtable.solver.choices import Choices
from crewtable.solver.formula import Formula
from crewtable.solver.goals import Goals
from crewtable.solver.lengths import count_suits
from crewtable.solver.tricks import Play
from crewtable_core.crew.referee import OVER, Referee

# Effort is counted in conflicts, so the line found does not depend on the machine's speed.
QUICK_LOOK = 300
BETWEEN_LOOKS_AT_THE_CLOCK = 5000


class OutOfTime(Exception):
    pass


def winning_line(referee: Referee, deadline: float, handover: bool = True) -> list[Action] | None:
    """Actions that win from here, or None if none do. The referee has to know every hand.

    Raises OutOfTime if `time.monotonic()` passes the deadline first.
    """
    if referee.phase == OVER:
        return [] if referee.result == "won" else None
    formula = Formula()
    choices = Choices(formula, referee, handover)
    play = Play(formula, referee)
    Goals(formula, referee, choices, play).require_all()
    solved = formula.settle(QUICK_LOOK, choices.plainest)
    if not solved and choices.plainest:
        solved = formula.settle(QUICK_LOOK)
    if solved is None:
        count_suits(formula, play.tricks, referee.setup.jarvis)
    while solved is None:
        if time.monotonic() > deadline:
            raise OutOfTime
        solved = formula.settle(BETWEEN_LOOKS_AT_THE_CLOCK)
    if not solved:
        return None
    solution = formula.solution()
    return _until_won(deepcopy(referee), chain(choices.made(solution), play.line(solution)))


def _until_won(referee: Referee, game: Iterable[Action]) -> list[Action]:
    line = []
    for action in game:
        line.append(action)
        if referee.act(*action):
            break
        if referee.result == "won":
            return line
    raise AssertionError(f"the referee does not accept the solver's line {line}")
