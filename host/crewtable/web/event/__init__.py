"""A tournament's pages: views for everyone, and forms for the director."""

from starlette.routing import Route

from crewtable.web.event import boxes, decisions, entries, laptops, views
from crewtable.web.event.hall import Hall

__all__ = ["Hall", "routes"]


def routes(hall: Hall) -> list[Route]:
    """The views come last, since their addresses match any name."""
    parts = entries, decisions, boxes, laptops, views
    return [route for part in parts for route in part.routes(hall)]
