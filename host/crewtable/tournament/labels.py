"""The label by which an attempt says where in an event it was played."""

import re
from typing import NamedTuple

from crewtable.tournament.notes import Deal
from crewtable_core.journal import EVENT_LABEL

_LABEL = re.compile(
    EVENT_LABEL.encode() + rb"([0-9a-f]{8})/([0-9a-f]{8})/(\d{1,15})(?:/(\d{1,3})/(\d{1,3}))?"
)


class Label(NamedTuple):
    event: str
    crew: str
    issue: int
    deal: Deal | None = None  # a box's plan has none; the box adds it for each attempt

    def encode(self) -> bytes:
        deal = f"/{self.deal}" if self.deal else ""
        return f"{EVENT_LABEL}{self.event}/{self.crew}/{self.issue}{deal}".encode()


def read_label(label: bytes) -> Label | None:
    if not (match := _LABEL.fullmatch(label)):
        return None
    event, crew, issue, mission, number = match.groups()
    deal = Deal(int(mission), int(number)) if mission else None
    return Label(event.decode(), crew.decode(), int(issue), deal)
