"""Who may ask what: this machine's own names, this site's own pages, and the director's token."""

import re
import secrets
from typing import NamedTuple
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from crewtable.language import say

LOOPBACK_NAMES = frozenset({"localhost", "127.0.0.1", "::1"})
MAX_BODY_BYTES = 8192
MAX_UPLOAD_BYTES = 32 << 20
TAKES_FILES = re.compile(r"/event/(new|list|merge|\w+/crews)|/crews/start")
SIGN_IN = "/sign-in"
POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
HEADERS = {
    "Content-Security-Policy": POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class Access(NamedTuple):
    names: frozenset[str] = LOOPBACK_NAMES
    token: str | None = None  # None while only this computer can connect
    address: str = "127.0.0.1"  # that the server listens on
    public_name: str | None = None  # by which others reach it, if that is known

    def accepts(self, token: str) -> bool:
        return self.token is None or secrets.compare_digest(token.encode(), self.token.encode())

    def may_change(self, request: HTTPConnection) -> bool:
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        return self.accepts(bearer) or self.accepts(request.cookies.get(cookie_name(request), ""))


def cookie_name(request: HTTPConnection) -> str:
    """Browsers share cookies between ports."""
    return f"crewtable-{request.scope['server'][1]}"


def _host_name(header: str) -> str | None:
    try:
        parts = urlsplit(f"//{header}")
        parts.port  # noqa: B018 (raises for a bad one)
    except ValueError:
        return None
    return parts.hostname if parts.netloc == header and "@" not in header else None


def _is_from_elsewhere(request: HTTPConnection, reads: bool) -> bool:
    headers = request.headers
    if "origin" in headers and headers["origin"].partition("://")[2] != headers["host"]:
        return True
    follows_link = reads and headers.get("sec-fetch-dest") == "document"
    return headers.get("sec-fetch-site", "none") not in ("none", "same-origin") and not follows_link


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app = app
        self._access = access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = self._refusal(HTTPConnection(scope))
        app = PlainTextResponse(refusal[1], refusal[0]) if refusal else self._app
        await app(scope, receive, send_with_headers)

    def _refusal(self, request: HTTPConnection) -> tuple[int, str] | None:
        headers, reads = request.headers, request.scope["method"] in ("GET", "HEAD")
        own_address = request.scope["server"][0]
        if _host_name(headers.get("host", "")) not in {*self._access.names, own_address}:
            return 400, say("site.wrong_host")
        if _is_from_elsewhere(request, reads):
            return 403, say("site.other_site")
        limit = MAX_UPLOAD_BYTES if TAKES_FILES.fullmatch(request.scope["path"]) else MAX_BODY_BYTES
        if "transfer-encoding" in headers or int(headers.get("content-length", 0)) > limit:
            return 413, say("site.too_large", limit)
        if not (reads or request.scope["path"] == SIGN_IN or self._access.may_change(request)):
            return 403, say("site.needs_token")
        return None
