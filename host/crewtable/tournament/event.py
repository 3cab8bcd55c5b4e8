"""An event as a logbook holds it: rules, crews, deals, rulings, and the labels of its attempts."""

import re
import time
import unicodedata
from functools import cache
from hashlib import sha256
from typing import NamedTuple, get_args

from crewtable.errors import CrewtableError
from crewtable.games import shown
from crewtable.logbook.database import Logbook, Logged
from crewtable.tournament import notes
from crewtable.tournament.notes import Action, Crew, Deal, Deals, Rules, Ruling, Sighting
from crewtable_core.crew import attempt
from crewtable_core.crew.campaign import ABANDONED_ATTEMPTS
from crewtable_core.crew.setup import Setup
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


def name_key(name: str) -> str:
    """The same for names that differ only in case, spacing or how an accent is encoded."""
    plain = unicodedata.normalize("NFKC", " ".join(name.split())).casefold()
    return sha256(plain.encode(errors="replace")).hexdigest()[:8]


def clean_text(text: str, what: str, longest: int = notes.LONGEST_NAME) -> str:
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    if not text:
        raise CrewtableError(f"{what} is empty.")
    if len(text) > longest:
        raise CrewtableError(f"{what} {shown(text)} is longer than {longest} characters.")
    if any(unicodedata.category(char) in ("Cc", "Cs") for char in text):
        raise CrewtableError(f"{what} {shown(text)} has a control character in it.")
    return text


class Event:
    """A snapshot. Open it again to see what was noted since."""

    def __init__(self, logbook: Logbook, rules: Rules) -> None:
        self.logbook = logbook
        self.rules = rules
        self.id = rules.event
        self.name = rules.name
        self.crews: dict[str, Crew] = {}  # by key, in the order entered
        self.deals: dict[int, Deals] = {}  # by a crew's size
        noted = notes.read(logbook, "event = ?", self.id)
        crews = [note for note in noted if isinstance(note, Crew)]
        for crew in sorted(crews, key=lambda crew: (crew.at, crew.position)):
            self.crews.setdefault(crew.key, crew)
        for note in noted:
            if isinstance(note, Deals):
                self.deals.setdefault(note.players, note)
        self.shared_setup = cache(self.setup)  # for reading only
        self.rulings = [note for note in noted if isinstance(note, Ruling)]
        self.sightings = [note for note in noted if isinstance(note, Sighting)]

    @property
    def closed_at(self) -> float | None:
        return next((ruling.at for ruling in self.rulings if ruling.action == "close"), None)

    @property
    def time_limit(self) -> int:
        """In seconds, or 0 for none."""
        return 60 * (self.rules.minutes or 0)

    def all_deals(self) -> list[Deal]:
        attempts = range(1, self.rules.attempts + 1)
        return [Deal(mission, number) for mission in self.rules.missions for number in attempts]

    def position(self, deal: Deal | None) -> int:
        """A deal's place in the order of play. None stands for the end."""
        missions, attempts = self.rules.missions, self.rules.attempts
        if deal is None:
            return len(missions) * attempts
        return missions.index(deal.mission) * attempts + deal.attempt - 1

    def has_deal(self, deal: Deal) -> bool:
        return deal.mission in self.rules.missions and 1 <= deal.attempt <= self.rules.attempts

    def setup(self, players: int, deal: Deal) -> Setup:
        """Secret until every crew has played it."""
        return attempt.decode(self.deals[players].setups[deal.mission][deal.attempt - 1])[0]

    def crew(self, name: str) -> Crew:
        """By its name in any case, or by its key."""
        if crew := self.crews.get(name_key(name)) or self.crews.get(name):
            return crew
        raise CrewtableError(
            f"{self.name} has no crew {shown(name)}. `crewtable tournament status` lists them."
        )

    def attempts(self) -> list[Logged]:
        start = f"{EVENT_LABEL}{self.id}/".encode()
        sql = "SELECT * FROM attempts WHERE length(label) AND label BETWEEN ? AND ?"
        return [Logged._make(row) for row in self.logbook.query(sql, (start, start + b"\xff"))]

    def rule(
        self,
        action: Action,
        reason: str,
        crew: str | None = None,
        mission: int | None = None,
        value: int = 0,
    ) -> Ruling:
        """Appends a ruling. `value` is the points to add, or the mission's score."""
        if action not in get_args(Action):
            raise CrewtableError(f"A ruling is one of: {', '.join(get_args(Action))}.")
        if (crew is None) != (action == "close"):
            raise CrewtableError("Every ruling but closing the event names a crew.")
        if mission is not None and mission not in self.rules.missions:
            raise CrewtableError(f"{self.name} has no mission {mission}.")
        worst = ABANDONED_ATTEMPTS + 1
        if action == "score" and (mission is None or not 1 <= value <= worst):
            raise CrewtableError(f"A score needs its mission, and is from 1 to {worst}.")
        if action == "points" and not 0 < abs(value) <= notes.MOST_POINTS:
            raise CrewtableError(f"Points are from 1 to {notes.MOST_POINTS}, plus or minus.")
        key = None if crew is None else self.crew(crew).key
        ruling = Ruling(
            event=self.id,
            at=max([time.time(), *(ruling.at + 0.001 for ruling in self.rulings)]),
            action=action,
            crew=key,
            mission=mission,
            value=value if action in ("points", "score") else 0,
            reason=clean_text(reason, "The reason", notes.LONGEST_REASON),
            settles=self._flags(key, mission) if key and mission else (),
        )
        notes.add(self.logbook, [ruling])
        self.rulings.append(ruling)
        return ruling

    def _flags(self, key: str, mission: int) -> tuple[tuple[Deal, str], ...]:
        from crewtable.tournament.board import Board  # which is built on this module

        flags = Board(Event(self.logbook, self.rules)).cards[key].flags
        return tuple((flag.deal, flag.kind) for flag in flags if flag.deal.mission == mission)


def events(logbook: Logbook) -> list[Rules]:
    """The latest comes last."""
    return [note for note in notes.read(logbook, "kind = 'rules'") if isinstance(note, Rules)]


def open_event(logbook: Logbook, name: str | None = None) -> Event:
    """By its name or id, or else the latest."""
    known = events(logbook)
    for rules in reversed(known):
        if name is None or name == rules.event or name_key(name) == name_key(rules.name):
            return Event(logbook, rules)
    if known:
        names = ", ".join(rules.name for rules in known)
        raise CrewtableError(f"There is no event {shown(name)}. There is: {names}.")
    raise CrewtableError(f"{logbook.path} has no event. `crewtable tournament create` makes one.")
