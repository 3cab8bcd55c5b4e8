"""The director's board. Nothing here holds a card; replays are the logbook's, under its embargo."""

from base64 import b64encode
from contextlib import suppress
from hashlib import sha256
from typing import cast

from anyio import to_thread
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from crewtable.errors import CrewtableError
from crewtable.logbook.database import Logbook
from crewtable.tournament import (
    TIE_BREAKS,
    Board,
    Event,
    KeptBoards,
    add_ruling,
    events,
    exports,
    notes,
    tables,
)
from crewtable.web import html
from crewtable.web.guard import POLICY

TABS = {"standings": "Standings", "tables": "Tables", "deals": "Deals"}
RULINGS = {
    "note": "Only note it",
    "score": "Set the mission's score",
    "points": "Add points to the total",
    "withdraw": "Withdraw the crew",
    "reinstate": "Reinstate the crew",
}
MOST_RESULTS_A_PAGE = 1000


def _may_read_reasons(request: Request, board: Board) -> bool:
    """A director's reason may name a card."""
    return html.may_change(request) or board.is_final


def _mission_shown(request: Request, board: Board) -> int | None:
    """None for all, which only a small event's page has room for."""
    event = board.event
    is_large = len(event.crews) * len(event.order) > MOST_RESULTS_A_PAGE
    asked = html.number(request.query_params, "mission")
    if asked is not None and asked not in event.rules.missions:
        raise HTTPException(404, "The event has no such mission.")
    return asked or (event.rules.missions[0] if is_large else None)


class EventPages:
    def __init__(self, boards: KeptBoards) -> None:
        self._boards = boards
        self._path = boards.path

    def routes(self) -> list[Route]:
        return [
            Route("/event", self._latest),
            Route("/event/{event}/{name}.csv", self._csv),
            Route("/event/{event}/print", self._print),
            Route("/event/{event}/rulings", self._rule, methods=["POST"]),
            Route("/event/{event}/{tab}", self._tab),
        ]

    def warm_up(self) -> None:
        """Works the latest event out before anybody asks. The page names any fault."""
        with suppress(CrewtableError), Logbook(self._path) as logbook:
            for rules in events(logbook)[-1:]:
                if board := self._boards.current(rules.event):
                    tables.standing_rows(board)

    def _board(self, request: Request) -> Board:
        if board := self._boards.current(request.path_params["event"]):
            return board
        raise HTTPException(404, "The logbook has no such event.")

    def _latest(self, request: Request) -> Response:
        with Logbook(self._path) as logbook:
            for rules in reversed(events(logbook)):
                return RedirectResponse(f"/event/{rules.event}/standings", 303)
        return html.page(request, "events/none.html")

    def _tab(self, request: Request) -> Response:
        if (tab := request.path_params["tab"]) not in TABS:
            raise HTTPException(404)
        board = self._board(request)
        with Logbook(self._path) as logbook:
            known = events(logbook)
        return html.page(
            request,
            f"events/{tab}.html",
            tab=tab,
            board=board,
            url=f"/event/{board.event.id}",
            others=[rules for rules in reversed(known) if rules.event != board.event.id],
            tables=tables,
            may_read_reasons=_may_read_reasons(request, board),
            longest_reason=notes.LONGEST_REASON,
            mission=_mission_shown(request, board),
            tabs=TABS,
            tie_breaks=TIE_BREAKS,
            rulings=RULINGS,
        )

    def _csv(self, request: Request) -> Response:
        if (name := request.path_params["name"]) not in ("standings", "deals"):
            raise HTTPException(404)
        text = exports.to_csv(self._board(request), deals=name == "deals")
        headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
        return Response(
            text.encode(exports.CSV_FILE_ENCODING), headers=headers, media_type="text/csv"
        )

    def _print(self, request: Request) -> Response:
        board = self._board(request)
        if not _may_read_reasons(request, board):
            raise HTTPException(403, "Until the results are final, only the director can print.")
        style = b64encode(sha256(exports.STYLE.encode()).digest()).decode()
        headers = {"Content-Security-Policy": f"{POLICY}; style-src 'sha256-{style}'"}
        return HTMLResponse(exports.to_page(board), headers=headers)

    async def _rule(self, request: Request) -> Response:
        await to_thread.run_sync(self._append_ruling, request, await html.form(request))
        return Response(status_code=204)

    def _append_ruling(self, request: Request, fields: dict[str, str]) -> None:
        mission = html.number(fields, "mission")
        value = html.number(fields, "value", -notes.MOST_POINTS, notes.MOST_POINTS) or 0
        action = cast(notes.Action, fields.get("action"))  # add_ruling checks it
        with Logbook(self._path) as logbook:
            event = Event(logbook, self._board(request).event.rules)
            try:
                add_ruling(
                    event, action, fields.get("reason", ""), fields.get("crew"), mission, value
                )
            except CrewtableError as error:
                raise HTTPException(400, str(error)) from error
