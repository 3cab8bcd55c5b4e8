"""One trick in a formula: who plays which card, and who takes it."""

from crewtable.games.crew.solver.formula import FALSE, TRUE, Formula
from crewtable_core.tricks.cards import SUITS, TRUMPS

ByCard = dict[int, int]  # a literal for each card; a card that is missing counts as false


def of_suit(cards: ByCard, suit: int) -> list[int]:
    return [literal for card, literal in cards.items() if card >> 4 == suit]


class Trick:
    """What is true of one trick, as literals."""

    def __init__(self, formula: Formula, winner: list[int]) -> None:
        self._formula = formula
        self.happens = TRUE
        self.winner = winner  # by seat
        self.led: list[int] = []  # by suit
        self.plays: list[ByCard] = []  # by seat
        self.played: ByCard = {}
        self.left: ByCard = {}  # unplayed after this trick
        self._topped: ByCard = {}  # a higher card of its suit or a rocket fell

    def add_seat(self, plays: ByCard) -> None:
        self.plays.append(plays)
        for card, literal in plays.items():
            self.played[card] = self._formula.either(self.played.get(card, FALSE), literal)

    def find_winner(self) -> None:
        formula = self._formula
        require = formula.require
        topped = FALSE
        for suit in reversed(range(SUITS)):
            falling = sorted((card for card in self.played if card >> 4 == suit), reverse=True)
            for card in falling:
                self._topped[card] = topped
                if suit == TRUMPS or card != falling[-1]:
                    topped = formula.either(topped, self.played[card])
            if suit == TRUMPS:
                any_rocket = topped
            topped = any_rocket
        for wins, plays in zip(self.winner, self.plays, strict=True):
            for card, laid in plays.items():
                counts = TRUE if card >> 4 == TRUMPS else self.led[card >> 4]
                require([-laid, -wins, -self._topped[card]])
                require([-laid, -wins, counts])
                require([-laid, wins, self._topped[card], -counts])

    def wins_with(self, card: int) -> int:
        if card not in self.played:
            return FALSE
        suit = card >> 4
        counts = TRUE if suit == TRUMPS else self.led[suit]
        return self._formula.both(self.played[card], counts, -self._topped[card])
