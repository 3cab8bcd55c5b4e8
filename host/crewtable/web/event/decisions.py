"""The forms that rule, void, close, and enter what is played on paper."""

from typing import cast

from starlette.responses import Response
from starlette.routing import Route

from crewtable.tournament import Board, Event, notes, paper, rulings, sheets
from crewtable.tournament.names import read_deal
from crewtable.web import html
from crewtable.web.event.hall import Fields, Hall, for_paper, told


def _rule(event: Event, fields: Fields) -> Response:
    action, reason = cast(notes.Action, fields.get("action")), fields.get("reason", "")
    if action == "close":
        saved = rulings.close(event, reason)
        return told(saved.told, 200 if saved.is_new else 409)
    if action == "void":
        return told(rulings.void(event, fields.get("id", ""), reason).told)
    mission = html.number(fields, "mission")
    value = html.number(fields, "value", -notes.MOST_POINTS, notes.MOST_POINTS) or 0
    saved = rulings.add_ruling(event, action, reason, fields.get("crew", ""), mission, value)
    return told(saved.told)


def _enter_result(event: Event, fields: Fields) -> Response:
    minutes = fields.get("minutes", "").strip()
    saved = paper.enter_result(
        event,
        fields.get("crew", ""),
        read_deal(fields.get("deal", "")),
        cast(notes.Outcome, fields.get("outcome")),  # which enter_result checks
        distress="distress" in fields,
        seconds=paper.read_time(minutes) if minutes else None,
        beside_box="beside_box" in fields,
    )
    return told(saved.told)


def _sheets(event: Event, fields: Fields) -> Response:
    """They show every hand, so no link and no browser's history leads to them."""
    crews = [event.crew(fields["crew"])] if "crew" in fields else []
    for crew in crews:
        paper.put_on_paper(event, crew.key)
    return for_paper(sheets.to_page(Board(event.reopened()), crews))


def routes(hall: Hall) -> list[Route]:
    return [
        hall.action("rulings", _rule),
        hall.action("results", _enter_result),
        hall.action("sheets", _sheets),
    ]
