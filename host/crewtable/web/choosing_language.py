"""Answers each request in the visitor's language: the one chosen on a page, or the browser's."""

import re

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from crewtable.language import LANGUAGES, say, speaking, spoken

COOKIE = "crewtable-language"
A_YEAR_S = 365 * 24 * 3600


def other_languages(request: HTTPConnection) -> list[tuple[str, str, str]]:
    """For the switch: each one's code, its own name for itself, and this page's address in it."""
    found = []
    for code in LANGUAGES:
        if code != spoken():
            with speaking(code):
                query = request.url.include_query_params(lang=code).query
                found.append((code, say("site.language"), f"?{query}"))
    return found


def with_language(app: ASGIApp) -> ASGIApp:
    async def speak(scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope)
        chosen = request.query_params.get("lang")
        browsers = re.findall(r"(?:^|,)\s*([a-z]+)", request.headers.get("accept-language", ""))
        for_once = request.query_params.get("in")  # from a page that keeps itself fresh
        wishes = chosen, for_once, request.cookies.get(COOKIE), *browsers, LANGUAGES[0]

        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start" and chosen in LANGUAGES:
                cookie = f"{COOKIE}={chosen}; Max-Age={A_YEAR_S}; Path=/; SameSite=Lax"
                MutableHeaders(scope=message).append("Set-Cookie", cookie)
            await send(message)

        with speaking(next(wish for wish in wishes if wish in LANGUAGES)):
            await app(scope, receive, send_with_cookie)

    return speak
