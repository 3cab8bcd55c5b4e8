"""Makes an event, and enters crews. The seed is used for the deals here, and never stored."""

import secrets
import time
from collections.abc import Sequence
from functools import partial

from crewtable.errors import CrewtableError
from crewtable.games import shown
from crewtable.logbook.database import Logbook
from crewtable.tournament import notes
from crewtable.tournament.crew_list import MOST_CREWS, Entrant
from crewtable.tournament.event import Event, clean_text, events, name_key
from crewtable.tournament.notes import Crew, Deal, Deals, Note, Rules
from crewtable_core.games.crew import attempt
from crewtable_core.games.crew.mission import Mission


def _deal(players: int, hard: bool, job: tuple[bytes, str]) -> bytes:
    from crewtable.games.crew.solver import winnable_deal

    mission, seed = job
    try:
        setup = winnable_deal(Mission(mission), players, seed, hard=hard)
    except CrewtableError:  # its message may hold the seed
        number = Mission(mission).number
        raise CrewtableError(
            f"Found no winnable deal of mission {number} for {players} players."
        ) from None
    return attempt.encode(setup, bytearray(), setup.hands)


def _deals(rules: Rules, missions: Sequence[Mission], players: int, seed: str) -> Deals:
    from crewtable.games.crew.solver import batches

    attempts = range(1, rules.attempts + 1)
    jobs = [(mission.encoded, f"{seed}/{number}") for mission in missions for number in attempts]
    work = partial(_deal, players, rules.hard and players == 3)
    dealt = iter(list(batches.in_order(work, jobs, None)))
    setups = {mission.number: tuple(next(dealt) for _ in attempts) for mission in missions}
    return Deals(event=rules.event, players=players, setups=setups)


def _crews(event_id: str, entrants: Sequence[Entrant], known: Sequence[Crew]) -> list[Note]:
    if not entrants:
        raise CrewtableError("There are no crews. Name a list with --crews, or each with --crew.")
    if len(entrants) + len(known) > MOST_CREWS:
        raise CrewtableError(f"An event takes up to {MOST_CREWS} crews.")
    keys, now = {crew.key for crew in known}, time.time()
    crews: list[Note] = []
    for position, (name, players) in enumerate(entrants):
        key = name_key(name)
        if key in keys:
            raise CrewtableError(f"The crew {shown(name)} is entered twice.")
        keys.add(key)
        crews.append(
            Crew(event=event_id, at=now, key=key, name=name, players=players, position=position)
        )
    return crews


def create_event(
    logbook: Logbook,
    name: str,
    entrants: Sequence[Entrant],
    missions: Sequence[Mission],
    *,
    attempts: int = 3,
    minutes: int | None = None,
    undo: bool = False,
    hard: bool = False,
    seed: str | None = None,
) -> Event:
    name, numbers = clean_text(name, "The event's name"), [mission.number for mission in missions]
    if any(name_key(name) == name_key(rules.name) for rules in events(logbook)):
        raise CrewtableError(f"There is an event {shown(name)} already. Give this one a new name.")
    if not 0 < len(set(numbers)) == len(numbers) <= notes.MOST_MISSIONS:
        raise CrewtableError(f"An event has 1 to {notes.MOST_MISSIONS} missions, each once.")
    rules = Rules(
        event=secrets.token_hex(4),
        name=name,
        missions=tuple(numbers),
        attempts=attempts,
        minutes=minutes,
        undo=undo,
        hard=hard,
    )
    crews, seed = _crews(rules.event, entrants, []), seed or secrets.token_hex(16)
    sizes = sorted({entrant.players for entrant in entrants})
    notes.add(logbook, [rules, *crews, *(_deals(rules, missions, size, seed) for size in sizes)])
    return Event(logbook, rules)


def add_crews(event: Event, entrants: Sequence[Entrant]) -> Event:
    """A crew of a size that the event lacks starts a division, with deals from a new seed."""
    if event.closed_at:
        raise CrewtableError(f"{event.name} is closed.")
    crews = _crews(event.id, entrants, list(event.crews.values()))
    missions = [event.setup(min(event.deals), Deal(n, 1)).mission for n in event.rules.missions]
    sizes = sorted({entrant.players for entrant in entrants} - event.deals.keys())
    deals = [_deals(event.rules, missions, size, secrets.token_hex(16)) for size in sizes]
    notes.add(event.logbook, [*crews, *deals])
    return event.reopened()
