"""An event as a logbook holds it: rules, crews, deals, rulings, and the labels of its attempts."""

import re
import unicodedata
from collections import defaultdict
from functools import cache
from hashlib import sha256
from typing import NamedTuple

from crewtable.errors import CrewtableError
from crewtable.games import shown
from crewtable.logbook.database import Logbook, Logged
from crewtable.tournament import notes
from crewtable.tournament.notes import Crew, Deal, Deals, Rules, Ruling, Sighting
from crewtable_core.games.crew import attempt
from crewtable_core.games.crew.setup import Setup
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
    """A snapshot of what is noted."""

    def __init__(self, logbook: Logbook, rules: Rules) -> None:
        self.logbook = logbook
        self.rules = rules
        self.id = rules.event
        self.name = rules.name
        self.crews: dict[str, Crew] = {}  # by key, in the order entered
        self.deals: dict[int, Deals] = {}  # by a crew's size
        self.rulings: list[Ruling] = []
        self.rulings_on: defaultdict[str | None, list[Ruling]] = defaultdict(list)  # by crew
        self.sightings_of: defaultdict[str, list[Sighting]] = defaultdict(list)
        crews = []
        for note in notes.read(logbook, "event = ?", self.id):
            match note:
                case Sighting():
                    self.sightings_of[note.crew].append(note)
                case Ruling():
                    self.rulings.append(note)
                    self.rulings_on[note.crew].append(note)
                case Crew():
                    crews.append(note)
                case Deals():
                    self.deals.setdefault(note.players, note)
        for crew in sorted(crews, key=lambda crew: (crew.at, crew.position)):
            self.crews.setdefault(crew.key, crew)
        self.closed_at = next((r.at for r in self.rulings if r.action == "close"), None)
        attempts = range(1, rules.attempts + 1)
        self.order = [Deal(mission, number) for mission in rules.missions for number in attempts]
        # Each deal's place in the order of play. None stands for the end.
        self.positions = {deal: place for place, deal in enumerate([*self.order, None])}
        self.shared_setup = cache(self.setup)  # for reading only

    def reopened(self) -> "Event":
        return Event(self.logbook, self.rules)

    @property
    def time_limit(self) -> int:
        """In seconds, or 0 for none."""
        return 60 * (self.rules.minutes or 0)

    def deal_at(self, position: int) -> Deal | None:
        return self.order[position] if position < len(self.order) else None

    def position_after(self, deal: Deal, ends_mission: bool) -> int:
        """Where a box goes on."""
        skipped = self.rules.attempts - deal.attempt if ends_mission else 0
        return self.positions[deal] + 1 + skipped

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

    def _labelled(self, crew: Crew | None) -> tuple[str, tuple[bytes, bytes]]:
        start = f"{EVENT_LABEL}{self.id}/{f'{crew.key}/' if crew else ''}".encode()
        return "length(label) AND label BETWEEN ? AND ?", (start, start + b"\xff")

    def attempts(self, crew: Crew | None = None) -> list[Logged]:
        where, values = self._labelled(crew)
        rows = self.logbook.query(f"SELECT * FROM attempts WHERE {where}", values)
        return list(map(Logged._make, rows))

    def count_attempts(self, crew: Crew) -> int:
        return self.logbook.count(*self._labelled(crew))


def events(logbook: Logbook) -> list[Rules]:
    """The latest comes last."""
    return [note for note in notes.read(logbook, "kind = 'rules'") if isinstance(note, Rules)]


def find_event(logbook: Logbook, event_id: str) -> Event | None:
    return next((Event(logbook, r) for r in events(logbook) if r.event == event_id), None)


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
