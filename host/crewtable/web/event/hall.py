"""What all of a tournament's pages work with."""

from base64 import b64encode
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from hashlib import sha256

from anyio import to_thread
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route

from crewtable.errors import CrewtableError
from crewtable.language import say
from crewtable.link import ports
from crewtable.logbook.database import Logbook
from crewtable.tournament import Board, Embargo, Event, KeptBoards, events, printing, tables
from crewtable.web import html
from crewtable.web.guard import POLICY

Fields = dict[str, str]


def told(lines: Iterable[str], status: int = 200) -> Response:
    """The answer to a form: what it did, in sentences."""
    return PlainTextResponse("\n".join(lines).encode(errors="replace"), status)


def for_paper(page: str) -> Response:
    style = b64encode(sha256(printing.style().encode()).digest()).decode()
    policy = f"{POLICY}; style-src 'sha256-{style}'"
    return HTMLResponse(page, 200, {"Content-Security-Policy": policy, "Cache-Control": "no-store"})


def require_director(request: Request) -> None:
    if not html.may_change(request):
        raise HTTPException(403, say("event_pages.director_only"))


def form_route(path: str, answer: Callable[[Request], Awaitable[Response]]) -> Route:
    """What the library refuses is a fault in the form."""

    async def endpoint(request: Request) -> Response:
        try:
            return await answer(request)
        except CrewtableError as error:
            raise HTTPException(400, str(error)) from error

    return Route(path, endpoint, methods=["POST"])


class Hall:
    def __init__(self, boards: KeptBoards, box_ports: Sequence[str], live_port: str | None) -> None:
        self.boards = boards
        self.path = boards.path
        self._box_ports = box_ports
        self._live_port = live_port

    def ports(self) -> list[str]:
        """Where boxes are plugged in. A page cannot make the server open any other port."""
        found = dict.fromkeys([*self._box_ports, *ports.find_ports()])
        return [port for port in found if port != self._live_port]

    def warm_up(self) -> None:
        """Works the latest event out before anybody asks. The page names any fault."""
        with suppress(CrewtableError), Logbook(self.path) as logbook:
            for rules in events(logbook)[-1:]:
                if board := self.boards.current(rules.event):
                    tables.standing_rows(board)

    def board(self, request: Request) -> Board:
        if board := self.boards.current(request.path_params["event"]):
            return board
        raise HTTPException(404, say("event_pages.no_such_event"))

    def embargo(self, request: Request) -> Embargo:
        return Embargo(self.boards, is_director=html.may_change(request))

    @contextmanager
    def event(self, request: Request) -> Iterator[Event]:
        """On a logbook of this thread's own, so that it can be changed."""
        with Logbook(self.path) as logbook:
            yield Event(logbook, self.board(request).event.rules)

    def action(self, name: str, act: Callable[[Event, Fields], Response]) -> Route:
        """For a small form on an event."""

        def run(request: Request, fields: Fields) -> Response:
            with self.event(request) as event:
                return act(event, fields)

        async def answer(request: Request) -> Response:
            return await to_thread.run_sync(run, request, await html.form(request))

        return form_route(f"/event/{{event}}/{name}", answer)
