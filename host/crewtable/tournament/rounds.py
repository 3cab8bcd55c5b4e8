"""Serves many boxes at once, each on its own thread, and notices those that are plugged in."""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from pathlib import Path

from crewtable.errors import CrewtableError
from crewtable.link.client import Link, connect
from crewtable.logbook.database import Logbook
from crewtable.tournament.desk import Visit

MOST_AT_ONCE = 128
POLL_S = 0.25

Job = Callable[[Link, Logbook], Visit]
Served = tuple[str, Visit | CrewtableError]  # with its port


def _serve(job: Job, port: str, logbook_path: Path) -> Served:
    try:
        with connect(port) as link, Logbook(logbook_path) as logbook:
            return port, job(link, logbook)
    except CrewtableError as error:
        return port, error


def serve_all(job: Job, ports: Sequence[str], logbook_path: Path) -> Iterator[Served]:
    """One box's failure leaves the others alone."""
    with ThreadPoolExecutor(MOST_AT_ONCE) as pool:
        started = [pool.submit(_serve, job, port, logbook_path) for port in dict.fromkeys(ports)]
        yield from (future.result() for future in as_completed(started))


def serve_arrivals(
    job: Job, present: Callable[[], Sequence[str]], logbook_path: Path
) -> Iterator[Served]:
    """Never ends. Each port is served once for each time that it appears."""
    known: set[str] = set()
    running: dict[str, Future[Served]] = {}
    with ThreadPoolExecutor(MOST_AT_ONCE) as pool:
        while True:
            ports = set(present())
            known &= ports
            for port in ports - known - running.keys():
                known.add(port)
                running[port] = pool.submit(_serve, job, port, logbook_path)
            time.sleep(POLL_S)
            for port in [port for port, future in running.items() if future.done()]:
                yield running.pop(port).result()
