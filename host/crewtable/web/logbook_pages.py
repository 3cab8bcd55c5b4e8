"""The logbook's page: a campaign with its attempts."""

from contextlib import suppress
from functools import lru_cache

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from crewtable import games
from crewtable.errors import CrewtableError
from crewtable.logbook import reports
from crewtable.logbook.database import Logbook, Logged
from crewtable.tournament import Embargo, KeptBoards
from crewtable.web import html
from crewtable.web.listing import listed, numbered

ATTEMPTS_A_PAGE = 25
CAMPAIGNS_OFFERED = 50


class Book:
    url, title, other = "/logbook", "Logbook", None

    def __init__(self, events: KeptBoards) -> None:
        self._events, self._path = events, events.path
        self._overview: reports.Overview | None = None
        # A logbook only grows, so a score holds for as long as its last attempt is the same.
        self._campaign = lru_cache(CAMPAIGNS_OFFERED)(self._score)

    def routes(self) -> list[Route]:
        return [
            Route(self.url, self._index),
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
            rows = [listed(attempt, embargo) for attempt in found[:ATTEMPTS_A_PAGE]]
            self._overview = overview = reports.overview(logbook, self._overview)
            chosen = chosen or next((latest for latest, _, _ in overview.campaigns), None)
            member = numbered(logbook, chosen) if chosen else None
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
