"""A logbook's pages: the campaign with its attempts, and the replay of one."""

from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from anyio import CapacityLimiter, to_process, to_thread
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from crewtable import games
from crewtable.errors import CrewtableError
from crewtable.games.extras import what_lost
from crewtable.games.interface import Report
from crewtable.logbook import reports
from crewtable.logbook.database import Logbook, Logged
from crewtable.tournament import Embargo, KeptBoards, Origin
from crewtable.web import boards, html

ATTEMPTS_A_PAGE = 25
CAMPAIGNS_OFFERED = 50
MOST_FINDINGS_KEPT = 1000


class Listed(NamedTuple):
    attempt: Logged
    when: str
    origin: Origin | None
    hidden: str | None  # the reason
    aid: str  # the game's word for the help that the players took, if they took any


def _has_hands(attempt: Logged) -> bool:
    return "hands" in games.adapter(attempt.game).to_record(attempt.body)


def _listed(attempt: Logged, embargo: Embargo) -> Listed:
    hidden = None
    if not embargo.may_show(attempt):
        hidden = f"A tournament attempt, hidden until {embargo.ends_when}."
    elif attempt.result == "open" and _has_hands(attempt):
        hidden = "An unfinished attempt, whose hands stay hidden."
    is_aided = attempt.distress and attempt.game in games.NAMES
    aid = games.adapter(attempt.game).TERMS.aid_in_full if is_aided else ""
    return Listed(attempt, reports.when(attempt), embargo.origin(attempt), hidden, aid)


class Book:
    def __init__(
        self, url: str, title: str, events: KeptBoards, other: tuple[str, str] | None
    ) -> None:
        self.url, self.title, self.other = url, title, other
        self._events, self._path = events, events.path
        self._findings: dict[bytes, Report | None] = {}
        self._one_solver = CapacityLimiter(1)
        self._overview: reports.Overview | None = None
        # A logbook only grows, so a score holds for as long as its last attempt is the same.
        self._campaign = lru_cache(CAMPAIGNS_OFFERED)(self._score)

    def routes(self) -> list[Route]:
        return [
            Route(self.url, self._index),
            Route(self.url + "/{number}", self._replay),
            Route(self.url + "/{number}/finding", self._finding),
        ]

    def warm_up(self) -> None:
        """Adds a large logbook up before anybody asks. The page names any fault."""
        with suppress(CrewtableError), Logbook(self._path) as logbook:
            self._overview = overview = reports.overview(logbook)
            for _, table_id, number in overview.campaigns[:1]:
                self._campaign(overview.last, table_id, number)

    def _score(self, _last: Logged | None, table_id: str, number: int) -> reports.Campaign | None:
        with Logbook(self._path) as logbook:
            return reports.numbered_campaign(logbook, table_id, number)

    def _index(self, request: Request) -> Response:
        before, mission, chosen = (
            html.number(request.query_params, name) for name in ("before", "mission", "campaign")
        )
        filters = {"number < ?": before, "+mission = ?": mission}
        wanted = {test: value for test, value in filters.items() if value is not None}
        with Logbook(self._path) as logbook:
            where = " AND ".join(wanted) or "1"
            found = logbook.latest(ATTEMPTS_A_PAGE + 1, where, list(wanted.values()))[::-1]
            embargo = Embargo(self._events, is_director=html.may_change(request))
            rows = [_listed(attempt, embargo) for attempt in found[:ATTEMPTS_A_PAGE]]
            self._overview = overview = reports.overview(logbook, self._overview)
            chosen = chosen or next((latest for latest, _, _ in overview.campaigns), None)
            member = self._attempt(logbook, chosen) if chosen else None
            at_events = logbook.count(reports.AT_EVENT)
        return html.page(
            request,
            "logbook.html",
            book=self,
            overview=overview,
            at_events=at_events,
            campaigns=overview.campaigns[:CAMPAIGNS_OFFERED],
            campaign=member and self._campaign(overview.last, member.table_id, member.campaign),
            member=member,
            rows=rows,
            has_more=len(found) > ATTEMPTS_A_PAGE,
            before=before,
            mission=mission,
            game_names=games.NAMES,
        )

    @staticmethod
    def _attempt(logbook: Logbook, number: int | None) -> Logged:
        for attempt in logbook.latest(1, "number = ?", (number,)):
            return attempt
        raise HTTPException(404, "The logbook has no such attempt.")

    def _shown(self, request: Request) -> Listed:
        with Logbook(self._path) as logbook:
            attempt = self._attempt(logbook, html.number(request.path_params, "number"))
            listed = _listed(attempt, Embargo(self._events, is_director=html.may_change(request)))
        if listed.hidden:
            raise HTTPException(403, listed.hidden)
        return listed

    def _replay(self, request: Request) -> Response:
        attempt, when, origin, *_ = self._shown(request)
        game, body = attempt.game, attempt.body
        chapters = boards.chapters(game, body)
        at = html.number(request.query_params, "at", 1, len(chapters)) or 1
        so_far = body if at == len(chapters) else boards.body_until(game, body, chapters[:at])
        return html.page(
            request,
            "replay.html",
            book=self,
            attempt=attempt,
            when=when,
            origin=origin,
            chapters=chapters,
            at=at,
            board=boards.board(game, so_far),
        )

    async def _finding(self, request: Request) -> Response:
        attempt = (await to_thread.run_sync(self._shown, request)).attempt
        async with self._one_solver:
            if attempt.hash not in self._findings:
                if len(self._findings) >= MOST_FINDINGS_KEPT:
                    self._findings.clear()
                # In a process, since the solver would hold up the live view for seconds.
                self._findings[attempt.hash] = await to_process.run_sync(
                    what_lost, attempt.game, attempt.body, attempt.result, cancellable=True
                )
            finding = self._findings[attempt.hash]
        lost_at = finding.data.get("lost_at") if finding else None
        at = None if lost_at is None else boards.chapter_of(attempt.game, attempt.body, lost_at)
        return html.page(request, "finding.html", finding=finding, at=at)
