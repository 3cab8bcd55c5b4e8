"""The director's rulings. Each is appended, and changes no result and no box."""

import time
from typing import get_args

from crewtable.errors import CrewtableError
from crewtable.tournament import notes
from crewtable.tournament.event import Event, clean_text
from crewtable.tournament.notes import Action, Ruling
from crewtable.tournament.scorecard import Scorecard
from crewtable_core.games.crew.campaign import ABANDONED_ATTEMPTS

WORST_SCORE = ABANDONED_ATTEMPTS + 1  # with a distress signal


def add_ruling(
    event: Event,
    action: Action,
    reason: str,
    crew: str | None = None,
    mission: int | None = None,
    value: int = 0,
) -> Ruling:
    """`value` is the points to add, or the mission's score."""
    if action not in get_args(Action):
        raise CrewtableError(f"A ruling is one of: {', '.join(get_args(Action))}.")
    if (crew is None) != (action == "close"):
        raise CrewtableError("Every ruling but closing the event names a crew.")
    if mission is not None and mission not in event.rules.missions:
        raise CrewtableError(f"{event.name} has no mission {mission}.")
    if action == "score" and (mission is None or not 1 <= value <= WORST_SCORE):
        raise CrewtableError(f"A score needs its mission, and is from 1 to {WORST_SCORE}.")
    if action == "points" and not 0 < abs(value) <= notes.MOST_POINTS:
        raise CrewtableError(f"Points are from 1 to {notes.MOST_POINTS}, plus or minus.")
    if value and action not in ("points", "score"):
        raise CrewtableError("A number goes only with a ruling that sets a score or adds points.")
    event = event.reopened()
    ruled = None if crew is None else event.crew(crew)
    flags = Scorecard(event, ruled).flags if ruled and mission else []
    ruling = Ruling(
        event=event.id,
        at=max([time.time(), *(ruling.at + 0.001 for ruling in event.rulings)]),
        action=action,
        crew=ruled.key if ruled else None,
        mission=mission,
        value=value,
        reason=clean_text(reason, "The reason", notes.LONGEST_REASON),
        settles=tuple((flag.deal, flag.kind) for flag in flags if flag.deal.mission == mission),
    )
    notes.add(event.logbook, [ruling])
    return ruling
