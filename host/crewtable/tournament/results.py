"""A crew's attempts in the logbook, each checked against the deal that it should have had."""

import re
from typing import NamedTuple

from crewtable.logbook.database import Logged
from crewtable.tournament.event import Event, read_label
from crewtable.tournament.notes import Crew, Deal
from crewtable_core.games.crew import attempt
from crewtable_core.tricks import actions

ENDS_MISSION = "won", "abandoned"
MOST_SEATS = 5


def _undo_by(seat: int) -> bytes:
    log = bytearray()
    actions.append(log, seat, actions.UNDO, 0, 0)
    return bytes(log)


# Most logs lack these bytes, and then need no decoding.
_MAYBE_UNDO = re.compile(b"|".join(re.escape(_undo_by(seat)) for seat in range(MOST_SEATS)))


def _undos(log: bytes) -> int:
    if not _MAYBE_UNDO.search(log):
        return 0
    return [action[1] for action in actions.decode(log)].count(actions.UNDO)


class Played(NamedTuple):
    deal: Deal
    position: int
    issue: int
    logged: Logged


class Result(NamedTuple):
    deal: Deal
    logged: Logged  # with the hands and the play: ask Board.is_open before showing it
    undos: int
    result: str  # invalid unless it was played with the event's deal and under its rules


def played_by(event: Event, crew: Crew) -> list[Played]:
    """In the order of play. Of two for one deal, the earlier box's comes first."""
    found = [
        Played(label.deal, event.positions[label.deal], label.issue, logged)
        for logged in event.attempts(crew)
        if (label := read_label(logged.label)) and label.deal and label.deal in event.positions
    ]
    return sorted(found, key=lambda p: (p.position, p.issue, p.logged.serial, p.logged.hash))


def to_result(event: Event, crew: Crew, deal: Deal, logged: Logged) -> Result:
    played, log = attempt.decode(logged.body)
    dealt, undos = event.shared_setup(crew.players, deal), _undos(log)
    same_deal = played.hands == dealt.hands and dealt.tasks.startswith(played.tasks)
    never_dealt = not played.hands and logged.result in ("given_up", "abandoned", "open")
    same_mission = played.mission.encoded == dealt.mission.encoded
    is_sound = (same_deal or never_dealt) and same_mission and (event.rules.undo or not undos)
    return Result(deal, logged, undos, logged.result if is_sound else "invalid")
