"""The board. Nothing here holds a card; replays are the logbook's, under its embargo."""

from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from crewtable.logbook.database import Logbook
from crewtable.tournament import (
    TIE_BREAKS,
    Board,
    Scorecard,
    events,
    exports,
    notes,
    paper,
    tables,
    wording,
)
from crewtable.tournament.desk import wants_a_box
from crewtable.tournament.screen_names import screen_names
from crewtable.web import html, phones
from crewtable.web.event.hall import Hall, for_paper, require_director

TABS = {"standings": "Standings", "tables": "Tables", "deals": "Deals", "crews": "Crews"}
DIRECTORS_TABS = {"desk": "Desk"}
MOST_RESULTS_A_PAGE = 1000
MOST_ENTRIES_A_PAGE = 100  # of the record; a crew's own page has all of its own


def _mission_shown(request: Request, board: Board) -> int | None:
    """None for all, which only a small event's page has room for."""
    event = board.event
    is_large = len(event.crews) * len(event.order) > MOST_RESULTS_A_PAGE
    asked = html.number(request.query_params, "mission")
    if asked is not None and asked not in event.rules.missions:
        raise HTTPException(404, "The event has no such mission.")
    return asked or (event.rules.missions[0] if is_large else None)


def _card(board: Board, key: str) -> Scorecard:
    if key not in board.cards:
        raise HTTPException(404, "The event has no such crew.")
    return board.cards[key]


class _Views:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall

    def _page(self, request: Request, board: Board, template: str, **values: Any) -> Response:
        embargo, url = self._hall.embargo(request), f"/event/{board.event.id}"
        with Logbook(self._hall.path) as logbook:
            known = events(logbook)
        return html.page(
            request,
            f"events/{template}.html",
            board=board,
            event=board.event,
            url=url,
            tabs=TABS | (DIRECTORS_TABS if html.may_change(request) else {}),
            others=[rules for rules in reversed(known) if rules.event != board.event.id],
            embargo=embargo,
            may_read_reasons=embargo.may_read_reasons(board.event),
            ports=self._hall.ports,
            invitation=lambda: phones.invitation(request, f"{url}/crews"),
            limits=notes,
            tables=tables,
            wording=wording,
            **values,
        )

    def latest(self, request: Request) -> Response:
        with Logbook(self._hall.path) as logbook:
            for rules in reversed(events(logbook)):
                return RedirectResponse(f"/event/{rules.event}/standings", 303)
        return html.page(request, "events/none.html")

    def tab(self, request: Request) -> Response:
        if (tab := request.path_params["tab"]) in DIRECTORS_TABS:
            require_director(request)
        elif tab not in TABS:
            raise HTTPException(404)
        board = self._hall.board(request)
        values = {"tie_breaks": TIE_BREAKS, "wants_a_box": wants_a_box}
        values["most_entries"] = MOST_ENTRIES_A_PAGE
        return self._page(
            request, board, tab, tab=tab, mission=_mission_shown(request, board), **values
        )

    def crew(self, request: Request) -> Response:
        board = self._hall.board(request)
        card = _card(board, request.path_params["crew"])
        ranks = [
            next(each.rank for each in board.standings(players) if each.card is card)
            for players in (None, card.crew.players)
        ]
        return self._page(
            request,
            board,
            "crew",
            tab="crews",
            card=card,
            ranks=ranks,
            shown_as=screen_names(board.event)[card.crew.key],
            paper=paper,
        )

    def csv(self, request: Request) -> Response:
        if (name := request.path_params["name"]) not in ("standings", "deals"):
            raise HTTPException(404)
        board, embargo = self._hall.board(request), self._hall.embargo(request)
        data = exports.to_csv(board, embargo, deals=name == "deals")
        headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
        return Response(data.encode(exports.CSV_FILE_ENCODING), 200, headers, "text/csv")

    def results_on_paper(self, request: Request) -> Response:
        board = self._hall.board(request)
        if not self._hall.embargo(request).may_read_reasons(board.event):
            raise HTTPException(403, "Until the event is closed, only the director can print.")
        return for_paper(exports.to_page(board))


def routes(hall: Hall) -> list[Route]:
    views = _Views(hall)
    return [
        Route("/event", views.latest),
        Route("/event/{event}/{name}.csv", views.csv),
        Route("/event/{event}/print", views.results_on_paper),
        Route("/event/{event}/crews/{crew}", views.crew),
        Route("/event/{event}/{tab}", views.tab),
    ]
