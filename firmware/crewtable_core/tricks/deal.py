"""What is settled before an attempt's first action: the seats, the pack and who holds what."""

from crewtable_core.tricks.cards import FULL_PACK, count_ranks, rank_bit, suit

NOBODY = 7
JARVIS_ROW = 7


class Deal:
    def __init__(self, seats: int, jarvis: int, pack: "tuple[int, ...]" = FULL_PACK) -> None:
        self.seats = seats
        self.jarvis = jarvis  # the seat of the open hand that joins two players, or NOBODY
        self.pack = pack  # the ranks in play, by suit
        self.pack_size = sum(map(count_ranks, pack))
        self.total_tricks = self.pack_size // seats
        self.commander = 0  # holds the top trump, and leads first
        # Empty when unscanned. JARVIS's hand is its face-up row, then the row beneath.
        self.hands: list[bytes] = []

    def has(self, card: int) -> bool:
        return bool(self.pack[suit(card)] & rank_bit(card))
