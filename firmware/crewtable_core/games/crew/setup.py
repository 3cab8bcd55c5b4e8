"""A deal, with the mission and the tasks that it is played for."""

from crewtable_core.games.crew import pack
from crewtable_core.games.crew.mission import FEWEST_PLAYERS, Mission
from crewtable_core.tricks.cards import NO_CARD
from crewtable_core.tricks.deal import NOBODY, Deal


class Setup(Deal):
    def __init__(self, mission: Mission, seats: int, jarvis: int, hard: bool) -> None:
        super().__init__(seats, jarvis, pack.rank_masks(hard))
        # A copy that is settled for this crew. Its bytes stay those of the whole mission.
        self.mission = mission = Mission(mission.encoded)
        if mission.counts:
            count = mission.counts[seats - (jarvis != NOBODY) - FEWEST_PLAYERS]
            mission.task_count, mission.counts = count, b""
            mission.tokens, mission.fixed = mission.tokens[:count], mission.fixed[:count]
        for card in mission.fixed:
            if not self.has(card):  # a task is drawn in its place
                mission.fixed = mission.fixed.replace(bytes((card,)), bytes((NO_CARD,)))
        self.hard = hard
        # In the order drawn. Shorter than the mission asks while tagged tasks lie face down.
        self.tasks = bytearray()

    def allows(self, task: int) -> bool:
        """Whether a task card of this pack may be turned up next."""
        fixed, place = self.mission.fixed, len(self.tasks)
        if any(fixed[place : place + 1]):
            return task == fixed[place]
        return task not in list(fixed + self.tasks)
