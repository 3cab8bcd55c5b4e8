"""The tasks of one attempt: their owners, their order tokens and which are done."""

from crewtable_core.games.crew.mission import ARROWS, OMEGA
from crewtable_core.tricks.deal import NOBODY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_core.games.crew.setup import Setup
    from crewtable_core.tricks.claims import Why


def must_precede(token: int, other: int) -> bool:
    """Whether a task with `token` has to be done no later than one with `other`."""
    if other == OMEGA:
        return True
    if token <= ARROWS:
        return token > 0 and not 0 < other <= token
    return token < other


class Tasks:
    def __init__(self, setup: "Setup") -> None:
        mission = setup.mission
        self.cards = list(setup.tasks)
        self.tokens = list(mission.tokens) + [0] * (mission.task_count - len(mission.tokens))
        self.owners = [NOBODY] * mission.task_count
        self.done = [False] * mission.task_count

    def owner(self, card: int) -> int:
        return self.owners[self.cards.index(card)]

    def assigned(self) -> int:
        return len(self.owners) - self.owners.count(NOBODY)

    def stays_even(self, receiver: int, seats: int) -> bool:
        """Whether all seats can still end within one task of each other after this gift."""
        share, spare = divmod(len(self.owners), seats)
        has = self.owners.count(receiver)
        above_share = sum(self.owners.count(seat) > share for seat in range(seats))
        return has < share or (has == share and above_share < spare)

    def settle(self, trick: bytearray, winner: int) -> "Why | None":
        """Marks the trick's tasks done, and says why if that loses the attempt."""
        fallen = [self.cards.index(card) for card in trick if card in self.cards]
        for task in fallen:
            if self.owners[task] != winner:
                return "wrong_taker", winner, self.cards[task], self.owners[task]
        for task in fallen:
            self.done[task] = True
        for task in fallen:
            for other, card in enumerate(self.cards):
                if not self.done[other] and must_precede(self.tokens[other], self.tokens[task]):
                    return "out_of_order", winner, self.cards[task], card
        return None
