"""The referee: a state machine that accepts an action, or refuses it and changes nothing."""

from crewtable_core import refusals
from crewtable_core.crew import actions, cards
from crewtable_core.crew import mission as missions
from crewtable_core.crew.hands import Hands
from crewtable_core.crew.setup import NOBODY, Setup
from crewtable_core.crew.tasks import Tasks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_core.crew.claims import Claims
    from crewtable_core.crew.tasks import Why

# Phases
NAMING = 0
REVEALING = 1  # a tagged task has to be turned up first
ASSIGNING = 2
PASSING = 3
PLAYING = 4
OVER = 5

NOT_PASSED = -1


class Referee:
    """Acting returns the reason for a refusal, or None. verbs.py has the verbs outside tricks."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.mission = setup.mission
        self.hands = Hands(setup)
        self.tasks = Tasks(setup)
        self.claims: Claims | None = None
        # Imported here, so that the table's heap holds only what this attempt needs.
        if not setup.hands:
            from crewtable_core.crew import claims

            self.claims = claims.Claims(setup, self.hands)
        if self.mission.goals:
            from crewtable_core.crew import goals

            self._assess = goals.assess
        self.roles = [NOBODY, setup.commander] + [NOBODY] * 4  # by a goal's "who"
        self.turn = self.leader = self.last_leader = setup.commander
        self.trick = bytearray()
        self.last_trick = bytearray()
        self.tricks = 0
        self.winners: list[int] = []
        self.winning_cards = bytearray()
        self.radios = [(cards.NO_CARD, actions.NO_POSITION)] * setup.seats
        self.passed: list[int] = []
        self.pass_step = 1
        self.untouched = True  # no radio used and no card played
        self.distress = self.handed_over = self.tokens_changed = False
        self.result = "open"
        self.why: Why | None = None
        self.phase = NAMING
        if not self.mission.naming:
            self.next_assignment()

    def act(self, seat: int, verb: int, first: int = 0, second: int = 0) -> "str | None":
        if verb == actions.PLAY:
            return self.play(seat, first)
        if verb == actions.RADIO:
            return self.radio(seat, first, second)
        from crewtable_core.crew.verbs import VERBS

        return VERBS[verb](self, seat, first, second)

    def reveal(self, task: int) -> None:
        self.tasks.cards.append(task)
        if self.phase == REVEALING:
            self.next_assignment()

    def next_assignment(self) -> None:
        assigned, count = self.tasks.assigned(), self.mission.task_count
        drafted = self.mission.assignment == missions.DRAFT
        one_by_one = self.mission.assignment == missions.DISTRIBUTION
        self.turn = self.setup.commander
        if len(self.tasks.cards) < (min(assigned + 1, count) if one_by_one else count):
            self.phase = REVEALING
        elif assigned == count:
            self.phase = PLAYING
        else:
            self.phase = ASSIGNING
            self.turn = (self.turn + assigned * drafted) % self.setup.seats

    def end(self, result: str, why: "Why | None" = None) -> None:
        self.phase, self.result, self.why = OVER, result, why

    # What the crew may do from the menu

    def may_change_tokens(self, option: int) -> bool:
        untaken = self.phase == ASSIGNING and not self.tasks.assigned()
        return bool(self.mission.options & option) and untaken and not self.tokens_changed

    def may_hand_over(self) -> bool:
        allowed = self.mission.options & missions.ALLOWS_HANDOVER and self.setup.seats == 5
        return bool(allowed) and self.may_signal_distress() and not self.handed_over

    def may_signal_distress(self) -> bool:
        return self.phase == PLAYING and self.untouched and not self.distress

    def start_passing(self, step: int) -> None:
        self.phase, self.pass_step = PASSING, step
        self.passed = [NOT_PASSED] * self.setup.seats

    # Radio

    def radio_refusal(self, seat: int) -> "str | None":
        """Why this seat may not use the radio now, whatever the card."""
        if self.phase != PLAYING or self.trick or self.tricks + 1 < self.mission.radio_from_trick:
            return refusals.NOT_NOW
        muted = self.mission.options & missions.MUTES_CHOSEN and seat == self.roles[missions.CHOSEN]
        if muted or self.radios[seat][0] or seat == self.setup.jarvis:
            return refusals.NOT_YOUR_TURN
        return None

    def position(self, seat: int, card: int) -> int:
        """Where a card stands among its colour in a scanned hand."""
        ranks, bit = self.hands.held[seat * cards.SUITS + (card >> 4)], 1 << (card & 15)
        if ranks & bit - 1:
            return actions.HIGHEST if ranks < 2 * bit else actions.NO_POSITION
        return actions.ONLY if ranks == bit else actions.LOWEST

    def radio(self, seat: int, card: int, position: int) -> "str | None":
        refusal = self.radio_refusal(seat)
        if refusal:
            return refusal
        if not self.hands.may_hold(seat, card):
            return refusals.NOT_IN_HAND
        if card >> 4 == cards.ROCKETS:
            return refusals.NOT_ALLOWED
        dead_zone = self.mission.options & missions.DEAD_ZONE
        if dead_zone:
            position = actions.NO_POSITION
        if self.claims:
            impossible = (card & 15, position) in ((9, actions.LOWEST), (1, actions.HIGHEST))
            if impossible or not (position or dead_zone):
                return refusals.FALSE_RADIO
            if self.proves_fault(self.claims, seat, card):
                return None
            self.claims.radio(seat, card, position, self.tricks + 1)
            self.hands.add(seat, card)
        else:
            actual = self.position(seat, card)
            if not actual or not (dead_zone or position == actual):
                return refusals.FALSE_RADIO
        self.radios[seat] = card, position
        self.untouched = False
        return None

    # Tricks

    def play(self, seat: int, card: int) -> "str | None":
        if self.phase != PLAYING:
            return refusals.NOT_NOW
        if seat != self.turn:
            return refusals.NOT_YOUR_TURN
        hands, trick = self.hands, self.trick
        if not hands.may_hold(seat, card):
            return refusals.NOT_IN_HAND
        discards = trick and (trick[0] ^ card) >> 4
        if discards and hands.held[seat * cards.SUITS + (trick[0] >> 4)]:
            return refusals.FOLLOW_SUIT
        if self.claims:
            if self.proves_fault(self.claims, seat, card):
                return None
            if discards:
                self.claims.discard(seat, trick[0] >> 4, self.tricks + 1)
        hands.play(seat, card)
        trick.append(card)
        self.untouched = False
        self.turn = (seat + 1) % self.setup.seats
        if self.turn == self.leader:
            self._finish_trick()
        return None

    def _finish_trick(self) -> None:
        trick = self.trick
        best = trick[0]
        winner = seat = self.leader
        for card in trick:
            if card > best and (card >> 4 == best >> 4 or card >> 4 == cards.ROCKETS):
                best, winner = card, seat
            seat = (seat + 1) % len(trick)
        self.last_trick, self.last_leader, self.trick = trick, self.leader, bytearray()
        self.turn = self.leader = winner
        self.tricks += 1
        self.winners.append(winner)
        self.winning_cards.append(best)
        if self.hands.beneath:
            self.hands.turn_up(trick)
        why = self.tasks.settle(trick, winner)
        met = all(self.tasks.done)
        for index, goal in enumerate(self.mission.goals):
            standing = self._assess(self, goal)
            met = met and standing == missions.MET
            if not why and standing not in (missions.MET, missions.PENDING):
                why = standing, winner, best, index
        if why:
            self.end("lost", why)
        elif met:
            self.end("won")
        elif self.tricks == self.setup.total_tricks:
            self.end("lost", ("out_of_tricks", winner, best, 0))
        elif self.tricks == self.mission.draw_after_trick:
            self.start_passing(1)

    # Ending otherwise

    def proves_fault(self, claims: "Claims", seat: int, card: int) -> bool:
        why = claims.witness(seat, card)
        if why:
            self.end("fault", why)
        return bool(why)

    def may_audit(self) -> bool:
        """A win is audited to prove its claims, and a loss so that the solver knows the hands."""
        claims = self.claims
        if not claims or self.result not in ("won", "lost"):
            return False
        return bool(self.audit_awaits() or (self.result == "won" and claims.lone_card()))

    def audit_awaits(self) -> "list[int]":
        claims = self.claims
        if not claims:
            return []
        if self.result == "won":
            return claims.in_doubt(self.tricks)
        return [seat for seat in range(self.setup.seats) if claims.unseen_cards(seat, self.tricks)]

    def is_verified(self) -> bool:
        """Whether the result rests on no claim that was left unproven."""
        claims = self.claims
        if not claims or self.result != "won":
            return self.phase == OVER
        return not (claims.lost_to_draw or self.may_audit())
