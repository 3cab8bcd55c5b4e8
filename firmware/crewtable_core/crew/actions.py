"""Every verb of The Crew."""

from crewtable_core.games.crew.verbs import *  # noqa: F403
from crewtable_core.tricks.actions import *  # noqa: F403
