"""The page of the playable table. It shows a hand, so on a network it takes the token."""

import queue

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from crewtable.games.crew import briefing
from crewtable.games.crew.company import MISSIONS, Wish
from crewtable.games.crew.missions import campaign_missions
from crewtable.web import html
from crewtable.web.guard import SIGN_IN
from crewtable.web.virtual import looks
from crewtable.web.virtual.stage import Stage

PLAYERS = {2: "2 and JARVIS", 3: "3", 4: "4", 5: "5"}
SEATINGS = {"one": "Seat 1", "all": "Every seat", "none": "No seat: just watch"}


def routes(stage: Stage) -> list[Route]:
    missions = {
        number: f"{number} · {' '.join(briefing.describe(mission))}"
        for number, mission in campaign_missions().items()
    }

    def ask(move: str | Wish) -> Response:
        try:
            stage.ask(move)
        except queue.Full:
            raise HTTPException(429, "Not so fast: the table is still busy.") from None
        return Response(status_code=204)

    async def table(request: Request) -> Response:
        if not html.may_change(request):
            return RedirectResponse(SIGN_IN, 303)
        choices = {"mission": missions, "players": PLAYERS, "seating": SEATINGS}
        return html.page(
            request, "table.html", wish=stage.wish, box=looks.card_box(), choices=choices
        )

    async def events(request: Request) -> Response:
        if not html.may_change(request):
            raise HTTPException(403, "The virtual table shows a hand. Sign in first.")
        return stage.channel.response()

    async def move(request: Request) -> Response:
        fields = await html.form(request)
        asked = fields.get("move") or f"show {fields.get('pad')} {fields.get('card')}"
        if asked not in stage.moves:
            raise HTTPException(409, "That is not yours to do just now.")
        return ask(asked)

    async def deal(request: Request) -> Response:
        fields, usual = await html.form(request), Wish()
        mission = html.number(fields, "mission", 1, MISSIONS) or usual.mission
        players = html.number(fields, "players", min(PLAYERS), max(PLAYERS)) or usual.players
        if (seating := fields.get("seating", usual.seating)) not in SEATINGS:
            raise HTTPException(400, f"“seating” must be one of {', '.join(SEATINGS)}.")
        return ask(Wish(mission, players, seating))

    return [
        Route("/table", table),
        Route("/table/events", events),
        Route("/table/move", move, methods=["POST"]),
        Route("/table/deal", deal, methods=["POST"]),
    ]
