"""What lost a logged attempt, for `logs show` and the replay page."""

from collections.abc import Sequence

from crewtable.games.crew.solver.analysis import PostMortem, post_mortem
from crewtable.games.crew.solver.history import Unsolvable
from crewtable.games.crew.solver.reports import for_finding
from crewtable.games.interface import Report
from crewtable_core.games.crew import attempt
from crewtable_core.tricks import actions

SECONDS = 10.0


def explain(body: bytes, result: str, names: Sequence[str] = ()) -> Report | None:
    """None unless the attempt is over, so that no hidden hand is given away."""
    if result not in ("lost", "given_up", "abandoned"):
        return None
    setup, log = attempt.decode(body)
    try:
        finding = post_mortem(setup, list(actions.decode(log)), seconds=SECONDS)
    except Unsolvable as error:
        finding = PostMortem(unknown=str(error))
    return for_finding(setup, finding, names) if finding else None
