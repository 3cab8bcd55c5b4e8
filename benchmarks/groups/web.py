"""`crewtable serve` over HTTP: its pages with 100,000 attempts stored, and the virtual table.

Each page is timed just after an attempt was added, so that none of its sums are kept from before.
A play is timed from the visitor's request, through the simulated pad and link, to the live event.
"""

import json
import re
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count, cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import httpx

from benchmarks.commands import CREWTABLE, vector_lines
from crewtable.crew.game import to_body
from crewtable.crew.missions import campaign_missions
from crewtable.logbook.database import Logbook, Logged, identity, to_logged
from crewtable.solver import solve
from crewtable.tournament import Entrant, Event, create_event
from crewtable.tournament.event import Label
from crewtable_core import crew, journal
from crewtable_core.crew import actions, attempt

ATTEMPTS = 100_000
CREWS = 64
RUNS = 5
PLAYS = 12


def _logged(body: bytes, label: bytes = b"") -> Logged:
    entry = journal.Entry(crew.GAME, 0, 0, 0, 0)
    entry.body, entry.label = body, label
    return to_logged(entry.encode(), "a1")


def _home_attempts() -> Iterator[Logged]:
    judged = [_logged(to_body(json.loads(line))) for line in vector_lines("wins")]
    for serial, each in zip(count(1), cycle(judged)):
        yield each._replace(hash=identity(b"%d" % serial), serial=serial, campaign=serial // 200)


def _event_attempts(event: Event) -> Iterator[Logged]:
    """Every crew gives each mission up twice, and then wins it."""
    for deal in event.order:
        played = attempt.Attempt(event.setup(4, deal))
        for step in solve(played.setup).line if deal.attempt == 3 else [(0, actions.GIVE_UP, 0, 0)]:
            played.act(*step)
        for key in event.crews:
            yield _logged(played.encode(), Label(event.id, key, 1, deal).encode())


@contextmanager
def _serving(logbook: Logbook) -> Iterator[httpx.Client]:
    options = ["--json", "--http-port", "0", "--seed", "3", "--logbook", str(logbook.path)]
    with subprocess.Popen([CREWTABLE, "serve", *options], stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout
            url = json.loads(process.stdout.readline())["url"]
            with httpx.Client(base_url=url, trust_env=False, timeout=30) as client:
                client.get("/sign-in")
                yield client
        finally:
            process.terminate()


class _Page:
    def __init__(self, client: httpx.Client, url: str) -> None:
        self._lines = client.send(client.build_request("GET", url), stream=True).iter_lines()
        self._parts: dict[str, str] = {}

    def wait_for(self, part: str, pattern: str) -> list[str]:
        while not (found := re.findall(pattern, self._parts.get(part, ""))):
            if (line := next(self._lines)).startswith("data:"):
                self._parts |= json.loads(line.removeprefix("data:"))
        return found


def _table_figures(client: httpx.Client) -> Iterator[tuple[str, float]]:
    started = perf_counter()
    table = _Page(client, "/table/events")
    table.wait_for("hands", "lay ")
    yield "first_hand_ms", 1000 * (perf_counter() - started)
    live, times = _Page(client, "/live/events"), []
    for mission in islice(cycle((9, 16)), PLAYS):  # without tasks, so a lead comes first
        client.post("/table/deal", data={"mission": mission, "seating": "all"})
        table.wait_for("rows", f"M{mission} Trick 1")
        seat = int(table.wait_for("prompt", r"seat (\d): lead")[0]) - 1
        live.wait_for("board", f"Mission {mission}")
        card = table.wait_for("hands", r"lay (\w+)")[10 * seat]
        sleep(0.6)  # until the lights of the deal are out
        started = perf_counter()
        client.post("/table/move", data={"move": f"lay {card}"}).raise_for_status()
        live.wait_for("story", "plays")
        times.append(1000 * (perf_counter() - started))
    yield "play_to_live_ms", median(times)
    yield "play_to_live_worst_ms", max(times)


def measure() -> Iterator[tuple[str, float]]:
    with TemporaryDirectory() as folder, Logbook(Path(folder, "logbook")) as logbook:
        more = _home_attempts()
        logbook.add(islice(more, ATTEMPTS))
        entrants = [Entrant(f"Crew {number}", 4) for number in range(CREWS)]
        missions = [campaign_missions()[number] for number in (1, 2, 3, 4, 6)]
        event = create_event(logbook, "Cup", entrants, missions, seed="benchmark")
        last = logbook.add(_event_attempts(event))[-1].number
        pages = {
            "logbook": "/logbook",
            "logbook_oldest": "/logbook?before=30&campaign=1",
            "replay": f"/logbook/{ATTEMPTS // 2}?at=3",
            "event_replay": f"/logbook/{last}?at=2",
            **{tab: f"/event/{event.id}/{tab}" for tab in ("standings", "tables", "deals")},
        }
        with _serving(logbook) as client:
            for name, url in pages.items():
                times = []
                for _ in range(RUNS):
                    logbook.add([next(more)])
                    started = perf_counter()
                    client.get(url).raise_for_status()
                    times.append(1000 * (perf_counter() - started))
                yield f"{name}_ms", median(times)
            yield from _table_figures(client)
