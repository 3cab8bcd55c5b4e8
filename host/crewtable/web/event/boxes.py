"""The forms that reach the boxes plugged into the server's computer."""

import threading
from collections.abc import Iterable
from functools import partial

from starlette.responses import Response
from starlette.routing import Route

from crewtable.errors import CrewtableError
from crewtable.language import say
from crewtable.tournament import Board, Event, Scorecard, notes, rounds, visits
from crewtable.tournament.desk import Desk, release_any
from crewtable.tournament.names import read_deal
from crewtable.web import html
from crewtable.web.event.hall import Fields, Hall, told


def _report(served: Iterable[rounds.Served]) -> tuple[list[str], int]:
    """The lines to show, and the answer's status."""
    lines: list[str] = []
    status = 200
    for port, visit in sorted(served, key=lambda each: each[0]):
        if isinstance(visit, CrewtableError):
            lines, status = [f"{port}: {visit}", *lines], 409
        else:
            lines += visits.describe(visit)
    return lines, status


class _Boxes:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._one_round = threading.Lock()  # a second would find every port busy

    def _ports(self, fields: Fields) -> list[str]:
        present, chosen = self._hall.ports(), fields.get("port")
        if not present:
            raise CrewtableError(say("boxes.none_plugged_in"))
        if chosen and chosen not in present:
            raise CrewtableError(say("boxes.unplugged"))
        return [chosen] if chosen else present

    def _serve(self, job: rounds.Job, event: Event, ports: list[str]) -> Response:
        with self._one_round:
            return told(*_report(rounds.serve_all(job, ports, event.logbook.path)))

    def sync(self, event: Event, fields: Fields) -> Response:
        return self._serve(Desk(event.rules).collect, event, self._ports(fields))

    def load(self, event: Event, fields: Fields) -> Response:
        event.require_open()
        crews = [event.crew(fields["crew"])] if fields.get("crew") else None
        most = html.number(fields, "most", 1, notes.MOST_CREWS_A_BOX) or 1
        with self._one_round:
            before = [Scorecard(event, crew) for crew in crews or ()]
            lines, status = _report(rounds.load_all(event, self._ports(fields), crews, most))
        return told(lines + visits.who_waits(Board(event.reopened()), before), status)

    def release(self, event: Event, fields: Fields) -> Response:
        crews = [event.crew(fields["crew"])] if fields.get("crew") else []
        job = release_any if "any" in fields else partial(Desk(event.rules).release, crews=crews)
        return self._serve(job, event, self._ports(fields))

    def replace(self, event: Event, fields: Fields) -> Response:
        if len(ports := self._ports(fields)) > 1:
            raise CrewtableError(say("boxes.several"))
        job = partial(
            Desk(event.rules).replace,
            crew=event.crew(fields.get("crew", "")),
            start=read_deal(fields.get("next", "")),
            minutes=html.number(fields, "minutes", 0, notes.MOST_MINUTES) or 0,
            take_turns="take_turns" in fields,
        )
        return self._serve(job, event, ports)


def routes(hall: Hall) -> list[Route]:
    boxes = _Boxes(hall)
    jobs = boxes.sync, boxes.load, boxes.release, boxes.replace
    return [hall.action(f"boxes/{job.__name__}", job) for job in jobs]
