"""Which tasks are in view, and what has become of each."""

from crewtable_core.games.crew.goals import OMEGA_IN_FINAL
from crewtable_core.games.crew.mission import CHOSEN, DISTRIBUTION, OMEGA
from crewtable_core.games.crew.referee import Referee
from crewtable_core.games.crew.tasks import must_precede
from crewtable_core.tricks.deal import NOBODY

OPEN, DONE = "open", "done"
# The ways to fail, each as in "the task was …"
WRONG_TAKER, OUT_OF_ORDER, TOO_EARLY = "taken by another", "taken out of order", "taken too early"


def in_view(referee: Referee) -> int:
    mission, tasks = referee.mission, referee.tasks
    if mission.naming and set(referee.roles[CHOSEN:]) == {NOBODY}:
        return 0
    if mission.assignment == DISTRIBUTION:
        return min(tasks.assigned() + 1, len(tasks.cards))
    return len(tasks.cards)


def state(referee: Referee, task: int) -> str:
    """By the task's index. The referee's own `done` is not exact for the trick that loses."""
    tasks, trick = referee.tasks, referee.last_trick
    if tasks.cards[task] not in trick:
        return DONE if tasks.done[task] else OPEN
    if tasks.owners[task] != referee.winners[-1]:
        return WRONG_TAKER
    token = tasks.tokens[task]
    for card, other_token, done in zip(tasks.cards, tasks.tokens, tasks.done, strict=True):
        if not done and card not in trick and must_precede(other_token, token):
            return OUT_OF_ORDER
    waits = token == OMEGA and any(goal[0] == OMEGA_IN_FINAL for goal in referee.mission.goals)
    return TOO_EARLY if waits and referee.tricks < referee.setup.total_tricks else DONE
