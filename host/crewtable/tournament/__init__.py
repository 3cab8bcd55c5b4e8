"""Duplicate tournaments of The Crew. An event lives in a logbook, beside its attempts."""

from crewtable.tournament.board import TIE_BREAKS, Board, Comparison, Embargo, Outcome, Standing
from crewtable.tournament.creating import add_crews, create_event
from crewtable.tournament.crew_list import Entrant
from crewtable.tournament.event import Event, events, open_event
from crewtable.tournament.notes import Crew, Deal, Rules, Ruling
from crewtable.tournament.rulings import add_ruling
from crewtable.tournament.scorecard import Flag, MissionScore, Scorecard

__all__ = [
    "TIE_BREAKS",
    "Board",
    "Comparison",
    "Crew",
    "Deal",
    "Embargo",
    "Entrant",
    "Event",
    "Flag",
    "MissionScore",
    "Outcome",
    "Rules",
    "Ruling",
    "Scorecard",
    "Standing",
    "add_crews",
    "add_ruling",
    "create_event",
    "events",
    "open_event",
]
