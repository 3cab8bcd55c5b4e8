"""A logbook's pages: the campaign with its attempts, and the replay of one."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from anyio import CapacityLimiter, to_process, to_thread
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from crewtable import games
from crewtable.errors import CrewtableError
from crewtable.logbook import reports
from crewtable.logbook.database import Logbook, Logged
from crewtable.logbook.reports import table_campaigns
from crewtable.solver.reports import Report, for_logbook
from crewtable.tournament import Embargo
from crewtable.web import boards, html

ATTEMPTS_A_PAGE = 25
CAMPAIGNS_OFFERED = 50
MOST_FINDINGS_KEPT = 1000


class Overview(NamedTuple):
    figures: list[reports.MissionFigures]
    campaigns: list[tuple[int, str, int]]  # each one's latest attempt, its table and its number


def _why_hidden(attempt: Logged, embargo: Embargo) -> str | None:
    if not embargo.may_show(attempt):
        return "A tournament attempt, hidden until every crew has played its deal."
    if attempt.result == "open" and "hands" in games.adapter(attempt.game).to_record(attempt.body):
        return "An unfinished attempt, whose hands stay hidden."
    return None


class Book:
    def __init__(
        self, url: str, title: str, path: Path | None, other: tuple[str, str] | None
    ) -> None:
        self.url, self.title, self.other = url, title, other
        self._path = path
        self._findings: dict[bytes, Report | None] = {}
        self._one_solver = CapacityLimiter(1)
        # A logbook only grows, so its sums hold for as long as its last attempt is the same.
        self._overview = lru_cache(1)(self._add_up)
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
            last = next(iter(logbook.latest(1)), None)
            for _, table_id, number in self._overview(last).campaigns[:1]:
                self._campaign(last, table_id, number)

    def _add_up(self, _last: Logged | None) -> Overview:
        with Logbook(self._path) as logbook:
            campaigns = logbook.query(
                "SELECT max(number), table_id, campaign FROM attempts INDEXED BY by_table"
                " WHERE number NOT IN"
                f" (SELECT number FROM attempts WHERE length(label) AND NOT {reports.AT_HOME})"
                " GROUP BY table_id, campaign ORDER BY 1 DESC LIMIT ?",
                (CAMPAIGNS_OFFERED,),
            )
            return Overview(reports.statistics(logbook), campaigns)

    def _score(self, _last: Logged | None, table_id: str, number: int) -> reports.Campaign | None:
        with Logbook(self._path) as logbook:
            found = table_campaigns(logbook, table_id, number)
            return max(found, key=lambda campaign: campaign.latest, default=None)

    def _index(self, request: Request) -> Response:
        before, mission, chosen = (
            html.number(request.query_params, name) for name in ("before", "mission", "campaign")
        )
        filters = {"number < ?": before, "+mission = ?": mission}
        wanted = {test: value for test, value in filters.items() if value is not None}
        with Logbook(self._path) as logbook:
            last = next(iter(logbook.latest(1)), None)
            where = " AND ".join(wanted) or "1"
            found = logbook.latest(ATTEMPTS_A_PAGE + 1, where, list(wanted.values()))[::-1]
            embargo = Embargo(logbook)
            rows = [(a, reports.when(a), _why_hidden(a, embargo)) for a in found[:ATTEMPTS_A_PAGE]]
            overview = self._overview(last)
            chosen = chosen or next((latest for latest, _, _ in overview.campaigns), None)
            member = self._attempt(logbook, chosen) if chosen else None
        return html.page(
            request,
            "logbook.html",
            book=self,
            overview=overview,
            campaign=member and self._campaign(last, member.table_id, member.campaign),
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

    def _shown_attempt(self, request: Request) -> Logged:
        with Logbook(self._path) as logbook:
            attempt = self._attempt(logbook, html.number(request.path_params, "number"))
            if reason := _why_hidden(attempt, Embargo(logbook)):
                raise HTTPException(403, reason)
        return attempt

    def _replay(self, request: Request) -> Response:
        attempt = self._shown_attempt(request)
        game, body = attempt.game, attempt.body
        chapters = boards.chapters(game, body)
        at = html.number(request.query_params, "at", 1, len(chapters)) or 1
        so_far = body if at == len(chapters) else boards.body_until(game, body, chapters[:at])
        return html.page(
            request,
            "replay.html",
            book=self,
            attempt=attempt,
            when=reports.when(attempt),
            chapters=chapters,
            at=at,
            board=boards.board(game, so_far),
        )

    async def _finding(self, request: Request) -> Response:
        attempt = await to_thread.run_sync(self._shown_attempt, request)
        async with self._one_solver:
            if attempt.hash not in self._findings:
                if len(self._findings) >= MOST_FINDINGS_KEPT:
                    self._findings.clear()
                # In a process, since the solver would hold up the live view for seconds.
                self._findings[attempt.hash] = await to_process.run_sync(
                    for_logbook, attempt.game, attempt.body, attempt.result, cancellable=True
                )
            finding = self._findings[attempt.hash]
        lost_at = finding.data.get("lost_at") if finding else None
        at = None if lost_at is None else boards.chapter_of(attempt.game, attempt.body, lost_at)
        return html.page(request, "finding.html", finding=finding, at=at)
