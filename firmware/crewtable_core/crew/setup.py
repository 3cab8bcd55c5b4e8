"""What is settled before an attempt's first action: mission, crew, deal and tasks."""

from crewtable_core.crew.cards import deck_size

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_core.crew.mission import Mission

NOBODY = 7
JARVIS_ROW = 7


class Setup:
    def __init__(self, mission: "Mission", seats: int, jarvis: int, hard: bool) -> None:
        self.mission = mission
        self.seats = seats
        self.jarvis = jarvis
        self.hard = hard
        self.total_tricks = deck_size(hard) // seats
        self.commander = 0
        # Empty when unscanned. JARVIS's hand is its face-up row, then the row beneath.
        self.hands: list[bytes] = []
        # In the order drawn. Shorter than the mission asks while tagged tasks lie face down.
        self.tasks = bytearray()
