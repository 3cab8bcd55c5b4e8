"""The director's desk: puts an event on boxes, collects their results, and takes it off again.

Any step can be cut short by a pulled cable and run again, since a box always says how it stands.
"""

import threading
import time
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from crewtable.errors import CrewtableError
from crewtable.firmware.font import glyphs
from crewtable.link.client import Busy, Link, Refused
from crewtable.link.sync import Synced, sync
from crewtable.logbook.database import Logbook
from crewtable.tournament import notes
from crewtable.tournament.event import Event, Label, events, read_label
from crewtable.tournament.notes import Crew, Deal, Rules, Sighting
from crewtable.tournament.scorecard import Scorecard
from crewtable_core import fields
from crewtable_core.games.crew import event as wire
from crewtable_core.games.crew.campaign import Campaign
from crewtable_core.wire import EVENT_FOLDER

TITLE_COLUMNS = 20


class Visit(NamedTuple):
    box: str
    crew: Crew | None
    what: str  # loaded, synced, released, free (it holds no event) or foreign (another one)
    next: Deal | None  # None once the crew is done
    synced: Synced


class _Held(NamedTuple):
    label: Label
    plan: wire.Plan
    under_way: bool


def screen_name(name: str) -> str:
    """In the letters that the box has: without accents that it lacks, or else a question mark."""
    known = glyphs()
    letters = [c if c in known else unicodedata.normalize("NFKD", c)[0] for c in name]
    text = "".join(letter if letter in known else "?" for letter in letters)
    return text if len(text) <= TITLE_COLUMNS else text[: TITLE_COLUMNS - 1] + "…"


def _ask(link: Link, order: bytes = b"") -> _Held | None:
    try:
        encoded, label_under_way = fields.unpack(link.call("event", order, busy_s=0))
    except Busy:
        raise CrewtableError("A game is under way on it. End that first.") from None
    except Refused as refused:
        if refused.reason != "unknown call":
            raise
        raise CrewtableError("Its firmware has no tournaments. Run `crewtable flash`.") from None
    if not encoded:
        return None
    plan = wire.decode_plan(encoded)
    if not (label := read_label(plan.label)):
        raise CrewtableError("It holds an event from a newer crewtable. Upgrade crewtable.")
    return _Held(label, plan, bool(label_under_way))


def _is_of(held: _Held | None, event: Event) -> bool:
    return bool(held and held.label.event == event.id and held.label.crew in event.crews)


def unseen_deals(event: Event, card: Scorecard) -> list[Deal]:
    """Those with which a spare box could start. Raises if there is none."""
    unseen = event.order[card.first_unseen :]
    if card.is_done or not unseen:
        raise CrewtableError(f"{card.crew.name} has no deal left to play.")
    return unseen


class Desk:
    """Threads may share one, each with its own link and its own Logbook on the same file."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._lock = threading.Lock()
        self._loading: set[str] = set()  # crews whose box is being loaded this moment

    def _note(self, logbook: Logbook, box: str, held: _Held, released: bool = False) -> None:
        place = held.plan.next_deal()
        sighting = Sighting(
            event=held.label.event,
            crew=held.label.crew,
            box=box,
            issue=held.label.issue,
            next=Deal(*place) if place else None,
            under_way=held.under_way,
            seconds=held.plan.seconds,
            released=released,
        )
        notes.add(logbook, [sighting])

    def _visit(self, event: Event, held: _Held, what: str, synced: Synced) -> Visit:
        place = None if held.plan.is_out_of_time() else held.plan.next_deal()
        crew = event.crews[held.label.crew]
        return Visit(synced.status.table, crew, what, Deal(*place) if place else None, synced)

    def collect(self, link: Link, logbook: Logbook, *, release: bool = False) -> Visit:
        """Syncs a box. One that has been replaced, or whose event is closed, is released too."""
        box, held, event = link.hello().table, _ask(link), Event(logbook, self._rules)
        if not (held and _is_of(held, event)):
            return Visit(box, None, "foreign" if held else "free", None, sync(link, logbook))
        # Noted first: if the cable is pulled now, the board shows the results as missing.
        self._note(logbook, box, held)
        replaced = any(s.issue > held.label.issue for s in event.sightings_of[held.label.crew])
        if replaced or event.closed_at:
            held = _ask(link, b"stop") or held
        elif not release:
            return self._visit(event, held, "synced", sync(link, logbook))
        synced = sync(link, logbook)
        if held.under_way:
            raise CrewtableError("An attempt is under way on it. Let the crew finish or give up.")
        # Noted first again: once it is cleared, the box cannot say whose it was.
        self._note(logbook, box, held, released=True)
        _ask(link, b"clear")
        return self._visit(event, held, "released", synced)

    def load(self, link: Link, logbook: Logbook, crews: Sequence[Crew] = ()) -> Visit:
        """Gives a free box to the first crew that waits for one: of `crews`, or else of all."""
        visit = self._collect_for_loading(link, logbook)
        if visit.what == "synced":
            return visit
        with self._lock:
            # In this order, since a crew stops loading only once its box is noted.
            loading = self._loading.copy()
            event = Event(logbook, self._rules)
            cards = (Scorecard(event, crew) for crew in crews or event.crews.values())
            waiting = (c for c in cards if c.state == "waiting" and c.crew.key not in loading)
            if not (card := next(waiting, None)):
                return visit._replace(crew=None, what="free", next=None)
            self._loading.add(card.crew.key)
        try:
            return self._put(link, event, card, card.next, card.seconds, visit.synced)
        finally:
            self._loading.discard(card.crew.key)

    def replace(
        self, link: Link, logbook: Logbook, crew: Crew, start: Deal, minutes: int = 0
    ) -> Visit:
        """Only the crew knows what a broken box has dealt since its last sync, hence `start`."""
        visit = self._collect_for_loading(link, logbook)
        if visit.crew and visit.what == "synced":
            if visit.crew.key == crew.key and visit.next == start:
                return visit
            raise CrewtableError(f"It is the box of {visit.crew.name}. Plug in a spare one.")
        event = Event(logbook, self._rules)
        card = Scorecard(event, crew)
        unseen = unseen_deals(event, card)
        if start not in unseen:
            raise CrewtableError(
                f"{crew.name} cannot go on with {start}."
                f" The records allow {unseen[0]} to {unseen[-1]}."
            )
        return self._put(link, event, card, start, card.seconds + 60 * minutes, visit.synced)

    def _collect_for_loading(self, link: Link, logbook: Logbook) -> Visit:
        if Event(logbook, self._rules).closed_at:
            raise CrewtableError(f"{self._rules.name} is closed.")
        visit = self.collect(link, logbook)
        if visit.what == "foreign":
            raise CrewtableError(
                "It holds another event. Take that off with"
                " `crewtable tournament release --any --port PORT`."
            )
        return visit

    def _put(
        self,
        link: Link,
        event: Event,
        card: Scorecard,
        start: Deal | None,
        seconds: int,
        synced: Synced,
    ) -> Visit:
        assert start
        crew, rules = card.crew, event.rules
        label = Label(event.id, crew.key, max(int(1000 * time.time()), card.issue + 1))
        plan = wire.Plan(label.encode(), screen_name(crew.name), bytes(rules.missions))
        plan.players, plan.allows_undo, plan.seconds = crew.players, rules.undo, seconds
        plan.time_limit, plan.scores = event.time_limit, Campaign(limit=rules.attempts)
        first = rules.missions.index(start.mission)
        for mission in rules.missions[:first]:
            card.note(plan.scores, mission, None)
        card.note(plan.scores, start.mission, start.attempt - 1)
        _ask(link, b"clear")
        for mission in rules.missions[first:]:
            deals = fields.pack(event.deals[crew.players].setups[mission])
            link.put_file(f"{EVENT_FOLDER}/{mission}", deals, busy_s=0)
        link.put_file(wire.PLAN_FILE, plan.encode(), busy_s=0)
        held = _ask(link, b"start")
        assert held
        self._note(event.logbook, synced.status.table, held)
        return self._visit(event, held, "loaded", synced)


def release_any(link: Link, logbook: Logbook) -> Visit:
    """Even if this logbook does not know the event. Its attempts are synced all the same."""
    held = _ask(link, b"stop")
    for rules in events(logbook):
        if _is_of(held, Event(logbook, rules)):
            return Desk(rules).collect(link, logbook, release=True)
    synced = sync(link, logbook)
    if held:
        _ask(link, b"clear")
    return Visit(synced.status.table, None, "released" if held else "free", None, synced)
