"""The solver on one core, in CPU time.

To compare with Thyrum/an-analysis-of-the-crew on the same deals, set CREWTABLE_SOLVER_PEER to its
`satisfiability` program.
"""

import os
import random
import resource
import subprocess
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from benchmarks.commands import command_seconds
from crewtable.crew.missions import campaign_missions
from crewtable.crew.records import Action, Parsed, write_record
from crewtable.games.record_files import Line, json_line
from crewtable.solver import random_deals, reports
from crewtable_core.crew import actions, cards
from crewtable_core.crew.referee import PLAYING, Referee
from crewtable_core.crew.setup import Setup

SEED = os.environ.get("CREWTABLE_SOLVER_SEED", "benchmark")
DEALS = 200
DEALS_FOR_EACH_MISSION_AND_CREW = 6
CREWS = ((2, False), (3, False), (3, True), (4, False), (5, False))
TEN_PLAIN_TASKS = 47
SECONDS = 10.0


def _set_up_at_random(setup: Setup, rng: random.Random) -> Parsed:
    referee, seats = Referee(setup), range(setup.seats)
    steps: list[Action] = []
    while referee.phase != PLAYING:
        seat, task = rng.choice(seats), rng.choice(setup.tasks or [0])
        options = (
            (seat, actions.TAKE, task, 0),
            (seat, actions.GIVE, task, rng.choice(seats)),
            (seat, actions.CHOOSE, rng.choice(seats), 0),
            (seat, actions.ROLES, rng.choice(seats), rng.choice(seats)),
            (seat, actions.ANNOUNCE, setup.mission.announced_card, 0),
        )
        steps += [step for step in options if not referee.act(*step)]
    return Parsed(setup, steps)


def _ours(attempt: Parsed) -> tuple[float, bool | None]:
    """From a record's text to the answer, with the line checked and written out."""
    line = Line(1, json_line(write_record(*attempt)).encode())
    start = time.process_time()
    winnable = reports.for_line(line, SECONDS, handover=False).data["winnable"]
    return (time.process_time() - start) * 1000, winnable


def _run(*command: str | Path) -> tuple[float, bytes]:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    output = subprocess.run(command, capture_output=True, check=True).stdout
    return (sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before) * 1000, output


def _peers(program: str, attempt: Parsed, path: Path) -> tuple[float, bool]:
    setup, takes = attempt
    tasks = [[task for taker, _, task, _ in takes if taker == seat] for seat in range(setup.seats)]
    rows = [f"{setup.seats} {setup.commander} {cards.SUITS}"]
    for row in (*setup.hands, *tasks):  # the peer counts from 0, and its suit 0 is trumps
        rows.append(" ".join(f"[{((c >> 4) + 1) % cards.SUITS},{(c & 15) - 1}]" for c in row))
    path.write_text("\n".join(rows) + "\n", encoding="utf-8")
    milliseconds, output = _run(program, "solve", "--game", path)
    return milliseconds, output.startswith(b"SOLVABLE")


def _ten_tasks(rng: random.Random) -> Iterator[tuple[str, float]]:
    deals = islice(random_deals(campaign_missions()[TEN_PLAIN_TASKS], 4, SEED), DEALS)
    attempts = [_set_up_at_random(setup, rng) for setup in deals]
    times, answers = zip(*map(_ours, attempts), strict=True)
    yield from (("median_ms", median(times)), ("max_ms", max(times)), ("total_ms", sum(times)))
    with TemporaryDirectory() as folder:
        path = Path(folder, "game")
        path.write_text(json_line(write_record(*attempts[0])), encoding="utf-8")
        yield "one_record_command_ms", command_seconds("solve", path, "--json") * 1000
        if not (program := os.environ.get("CREWTABLE_SOLVER_PEER")):
            return
        peer, verdicts = zip(*(_peers(program, each, path) for each in attempts), strict=True)
    if verdicts != answers:
        raise RuntimeError("the peer and the solver disagree on a deal")
    yield from (("peer_median_ms", median(peer)), ("peer_max_ms", max(peer)))
    yield "peer_ratio_median", median(peer) / median(times)
    yield "peer_ratio_total", sum(peer) / sum(times)


def _all_missions(rng: random.Random) -> Iterator[tuple[str, float]]:
    """Each deal with its set-up open, and with one made at random, which is often hopeless."""
    times: dict[int, list[float]] = {}
    for number, mission in campaign_missions().items():
        for players, hard in CREWS:
            deals = random_deals(mission, players, SEED, hard=hard)
            for setup in islice(deals, DEALS_FOR_EACH_MISSION_AND_CREW):
                for attempt in Parsed(setup, []), _set_up_at_random(setup, rng):
                    times.setdefault(number, []).append(_ours(attempt)[0])
    every = [each for mission_times in times.values() for each in mission_times]
    yield "missions_worst_median_ms", max(map(median, times.values()))
    yield "missions_p99_ms", quantiles(every, n=100)[-1]
    yield "missions_max_ms", max(every)


def measure() -> Iterator[tuple[str, float]]:
    rng = random.Random(SEED)
    yield from _ten_tasks(rng)
    yield from _all_missions(rng)
