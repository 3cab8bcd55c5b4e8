"""Enters crews, and changes their entries."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

from crewtable.errors import CrewtableError
from crewtable.games import shown
from crewtable.games.phrasing import form
from crewtable.language import say
from crewtable.tournament.board import Board
from crewtable.tournament.drawing import draw_missing
from crewtable.tournament.event import Event
from crewtable.tournament.names import clean_text, name_key
from crewtable.tournament.notes import MOST_CREWS, Change, Crew
from crewtable.tournament.scorecard import Scorecard

SIZES = range(2, 6)


class Entrant(NamedTuple):
    name: str
    players: int
    members: tuple[str, ...] = ()


def check_entrants(entrants: Sequence[Entrant], known: Sequence[Crew] = ()) -> None:
    if not entrants:
        raise CrewtableError("There are no crews. Name a list with --crews, or each with --crew.")
    if len(entrants) + len(known) > MOST_CREWS:
        raise CrewtableError(say("entries.most_crews", MOST_CREWS))
    names = {name_key(crew.name) for crew in known}
    for entrant in entrants:
        if name_key(entrant.name) in names:
            raise CrewtableError(say("entries.entered_twice", shown(entrant.name)))
        names.add(name_key(entrant.name))


def entries(
    event_id: str, at: float, entrants: Sequence[Entrant], known: Sequence[Crew] = ()
) -> list[Crew]:
    check_entrants(entrants, known)
    taken, crews = {crew.key for crew in known}, []
    for position, (name, players, members) in enumerate(entrants):
        # A renamed crew keeps the key of its first name, which is free for another.
        keys = (name_key(name + "\0" * tries) for tries in count())
        key = next(key for key in keys if key not in taken)
        crew = Crew(
            event=event_id,
            at=at,
            key=key,
            name=name,
            players=players,
            position=position,
            members=members,
        )
        crews.append(crew)
    return crews


def add_crews(event: Event, entrants: Sequence[Entrant]) -> Event:
    """A crew of a size that the event lacks starts a division."""
    event = event.reopened()
    event.require_open()
    check_entrants(entrants, list(event.crews.values()))
    deals = draw_missing(event, (entrant.players for entrant in entrants))
    with event.changing() as now:
        now.require_open()
        now.add(*entries(now.id, now.now(), entrants, list(now.crews.values())), *deals)
    return event.reopened()


def about_replays(before: Board, sizes: Iterable[int]) -> list[str]:
    """For the director, when crews join divisions whose replays they may have had on screen."""
    if not any(before.all_are_past(size, before.event.order[0]) for size in sizes):
        return []
    return [say("entries.hidden_again")]


def _check_size(card: Scorecard, players: int) -> None:
    if players not in SIZES:
        raise CrewtableError(say("entries.bad_size", players))
    if players != card.crew.players:
        card.event.require_open()
        if card.first_unseen:
            raise CrewtableError(say("entries.has_begun", card.crew.name, card.crew.players))


def _told(before: Scorecard, change: Change) -> list[str]:
    old = before.crew
    name, players = change.name or old.name, change.players or old.players
    members = old.members if change.members is None else change.members
    told = [say("entries.renamed", old.name, name)] if change.name else []
    if change.players:
        told.append(say("entries.resized", name, players))
    if change.members is not None:
        listed = ", ".join(members) or say("entries.no_members")
        told.append(f"{name}: {listed}.")
    if members and len(members) != players:
        told.append(say(form("entries.uneven", len(members)), len(members), players))
    if before.box and players != old.players:
        told.append(say("entries.sync_for_size", before.box, old.players))
    elif before.box and change.name:
        told.append(say("entries.sync_for_name", before.box))
    if before.is_on_paper and players != old.players:
        told.append(say("entries.print_again"))
    return told


def change_crew(
    event: Event,
    crew: str,
    *,
    name: str | None = None,
    players: int | None = None,
    members: tuple[str, ...] | None = None,
) -> list[str]:
    """Makes all of the changes or none, and says what they did."""
    key = event.crew(crew).key
    name = None if name is None else clean_text(name, say("entries.crews_name"))
    deals = []
    if players is not None:
        _check_size(Scorecard(event, event.crews[key]), players)
        deals = draw_missing(event, [players])
    with event.changing() as now:
        card = Scorecard(now, now.crews[key])
        if name and (other := now.crew_named(name)) and other.key != key:
            raise CrewtableError(say("entries.crew_exists", shown(other.name)))
        if players is not None:
            _check_size(card, players)
        is_plain = not any(flag.kind == "size" for flag in card.flags)
        change = Change(
            event=now.id,
            at=now.now(),
            crew=key,
            name=None if name == card.crew.name else name,
            players=None if players == card.crew.players and is_plain else players,
            members=None if members == card.crew.members else members,
        )
        if (change.name, change.players, change.members) == (None, None, None):
            return [say("entries.unchanged", card.crew.name)]
        now.add(change, *deals)
    return _told(card, change)
