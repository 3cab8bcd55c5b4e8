"""A deal, with the mission and the tasks that it is played for."""

from crewtable_core.games.crew.pack import rank_masks
from crewtable_core.tricks.deal import Deal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_core.games.crew.mission import Mission


class Setup(Deal):
    def __init__(self, mission: "Mission", seats: int, jarvis: int, hard: bool) -> None:
        super().__init__(seats, jarvis, rank_masks(hard))
        self.mission = mission
        self.hard = hard
        # In the order drawn. Shorter than the mission asks while tagged tasks lie face down.
        self.tasks = bytearray()
