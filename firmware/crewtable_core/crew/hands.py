"""Where the referee knows the cards to be: all of them if scanned, else those in plain view."""

from crewtable_core.crew.cards import NO_CARD, ROCKET_4, SUITS, rank_masks
from crewtable_core.crew.setup import JARVIS_ROW, Setup


class Hands:
    def __init__(self, setup: Setup) -> None:
        self.unplayed = rank_masks(setup.hard)
        self.unseen = [0] * SUITS if setup.hands else rank_masks(setup.hard)
        self.held = held = [0] * (SUITS * setup.seats)  # rank masks, at seat * SUITS + suit
        self.beneath: dict[int, int] = {}  # JARVIS's face-down cards, by the card on top
        self._jarvis = setup.jarvis
        for seat, hand in enumerate(setup.hands):
            if seat == setup.jarvis:
                self.beneath = dict(zip(hand, hand[JARVIS_ROW:]))
                hand = hand[:JARVIS_ROW]
            for card in hand:
                held[seat * SUITS + (card >> 4)] |= 1 << (card & 15)
        if not setup.hands:
            self.add(setup.commander, ROCKET_4)

    def may_hold(self, seat: int, card: int) -> int:
        suit = card >> 4
        return (self.held[seat * SUITS + suit] | self.unseen[suit]) >> (card & 15) & 1

    def is_played(self, card: int) -> bool:
        return not self.unplayed[card >> 4] >> (card & 15) & 1

    def add(self, seat: int, card: int) -> None:
        self.held[seat * SUITS + (card >> 4)] |= 1 << (card & 15)
        self.unseen[card >> 4] &= ~(1 << (card & 15))

    def play(self, seat: int, card: int) -> None:
        suit, others = card >> 4, ~(1 << (card & 15))
        self.held[seat * SUITS + suit] &= others
        self.unseen[suit] &= others
        self.unplayed[suit] &= others

    def turn_up(self, trick: bytearray) -> None:
        for card in trick:
            if card in self.beneath:
                self.add(self._jarvis, self.beneath.pop(card))

    def exchange(self, passed: "list[int]", step: int) -> None:
        """Moves each seat's passed card `step` seats on."""
        for seat, card in enumerate(passed):
            self.held[seat * SUITS + (card >> 4)] &= ~(1 << (card & 15))
            self.add((seat + step) % len(passed), card)
        if self.beneath:
            under = self.beneath.pop(passed[self._jarvis], NO_CARD)
            if under:
                self.beneath[passed[(self._jarvis - step) % len(passed)]] = under

    def lose_sight(self, seat: int, card: int) -> None:
        index, bit = seat * SUITS + (card >> 4), 1 << (card & 15)
        self.unseen[card >> 4] |= self.held[index] & bit
        self.held[index] &= ~bit
