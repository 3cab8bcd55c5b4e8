"""What players have said about their unscanned hands, by discarding and by radio."""

from crewtable_core.crew.actions import HIGHEST, LOWEST, NO_POSITION
from crewtable_core.crew.cards import ALL_RANKS, SUITS, count_ranks, deck_size
from crewtable_core.crew.setup import NOBODY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_core.crew.hands import Hands
    from crewtable_core.crew.setup import Setup
    from crewtable_core.crew.tasks import Why


class RadioClaim:
    def __init__(self, card: int, position: int, trick: int) -> None:
        self.card = card
        self.trick = trick
        self.below = (1 << (card & 15)) - 1 & ALL_RANKS
        self.above = ALL_RANKS & ~((2 << (card & 15)) - 1)
        # A highest or lowest card is not alone: one of these ranks has to turn up too.
        self.owed = self.below if position == HIGHEST else self.above if position == LOWEST else 0
        self.denied = (self.below | self.above) & ~self.owed
        # Under a dead zone, the first card on one side of it denies the other side.
        self.undecided = position == NO_POSITION


class Claims:
    def __init__(self, setup: "Setup", hands: "Hands") -> None:
        self._setup = setup
        self._hands = hands
        self._void_since: dict[int, int] = {}  # the trick of the discard, at seat * SUITS + suit
        self._radios: dict[int, RadioClaim] = {}
        self.lost_to_draw = False

    def discard(self, seat: int, suit_led: int, trick: int) -> None:
        if seat != self._setup.jarvis:
            self._void_since.setdefault(seat * SUITS + suit_led, trick)

    def radio(self, seat: int, card: int, position: int, trick: int) -> None:
        self._radios[seat] = RadioClaim(card, position, trick)

    def witness(self, seat: int, card: int) -> "Why | None":
        """Takes note that a seat shows a card, unless that proves a fault."""
        void_since = self._void_since.get(seat * SUITS + (card >> 4))
        if void_since:
            return "revoke", seat, card, void_since
        claim = self._radios.get(seat)
        if claim and claim.card >> 4 == card >> 4 and claim.card != card:
            if claim.undecided:
                claim.undecided = False
                claim.denied = claim.below if card > claim.card else claim.above
            if claim.denied >> (card & 15) & 1:
                return "false_claim", seat, claim.card, claim.trick
            claim.owed = 0
        return None

    def forget(self) -> None:
        """After a blind draw nothing that was said can be checked any more."""
        self.lost_to_draw = bool(self._void_since or self._radios)
        self._void_since, self._radios = {}, {}

    def unseen_shares(self, tricks: int) -> "list[int]":
        """Each seat's cards out of sight, but for the spare one of three players."""
        setup, held = self._setup, self._hands.held
        return [
            setup.total_tricks - tricks - sum(map(count_ranks, held[start : start + SUITS]))
            for start in range(0, len(held), SUITS)
        ]

    def unseen_cards(self, seat: int, tricks: int) -> int:
        """The most cards that this seat can still have out of sight."""
        setup, left = self._setup, self.unseen_shares(tricks)
        has_spare = deck_size(setup.hard) % setup.seats and setup.jarvis in (NOBODY, seat)
        return left[seat] + (1 if has_spare and (left[seat] < 0 or min(left) >= 0) else 0)

    def in_doubt(self, tricks: int) -> "list[int]":
        """The seats whose unseen cards could still prove or disprove what they said."""
        doubted = []
        for seat in range(self._setup.seats):
            ranks = [ALL_RANKS * (seat * SUITS + suit in self._void_since) for suit in range(SUITS)]
            claim = self._radios.get(seat)
            if claim:
                unseen = self._hands.unseen[claim.card >> 4]
                if not claim.undecided or (unseen & claim.below and unseen & claim.above):
                    ranks[claim.card >> 4] |= claim.denied | claim.owed
            open_claim = any(mask & unseen for mask, unseen in zip(ranks, self._hands.unseen))
            if open_claim and self.unseen_cards(seat, tricks):
                doubted.append(seat)
        return doubted

    def lone_card(self) -> "Why | None":
        """A card called highest or lowest, to which no second card has turned up."""
        for seat, claim in sorted(self._radios.items()):
            if claim.owed:
                return "false_claim", seat, claim.card, claim.trick
        return None
