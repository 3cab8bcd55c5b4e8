"""The replay of a logged attempt, and what lost it."""

from anyio import CapacityLimiter, to_process, to_thread
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from crewtable.games.extras import what_lost
from crewtable.games.interface import Report
from crewtable.logbook.database import Logbook
from crewtable.tournament import Embargo, KeptBoards
from crewtable.web import boards, html
from crewtable.web.listing import Listed, listed, numbered

MOST_FINDINGS_KEPT = 1000


class Replays:
    def __init__(self, events: KeptBoards) -> None:
        self._events, self._path = events, events.path
        self._findings: dict[bytes, Report | None] = {}
        self._one_solver = CapacityLimiter(1)

    def routes(self) -> list[Route]:
        return [
            Route("/logbook/{number}", self._replay),
            Route("/logbook/{number}/finding", self._finding),
        ]

    def _shown(self, request: Request) -> Listed:
        with Logbook(self._path) as logbook:
            attempt = numbered(logbook, html.number(request.path_params, "number"))
            shown = listed(attempt, Embargo(self._events, is_director=html.may_change(request)))
        if shown.hidden:
            raise HTTPException(403, shown.hidden)
        return shown

    def _replay(self, request: Request) -> Response:
        attempt, when, origin, *_ = self._shown(request)
        game, body = attempt.game, attempt.body
        chapters = boards.chapters(game, body)
        at = html.number(request.query_params, "at", 1, len(chapters)) or 1
        so_far = body if at == len(chapters) else boards.body_until(game, body, chapters[:at])
        return html.page(
            request,
            "replay.html",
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
