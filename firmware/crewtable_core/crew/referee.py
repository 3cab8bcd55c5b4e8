"""The referee: a state machine that accepts an action, or refuses it and changes nothing."""

from crewtable_core import refusals
from crewtable_core.crew import actions, cards
from crewtable_core.crew import mission as missions
from crewtable_core.crew.hands import Hands
from crewtable_core.crew.setup import NOBODY, Setup
from crewtable_core.crew.tasks import Tasks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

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
    """Each verb's method returns the reason for a refusal, or None."""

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

            self._goals = goals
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
            self._next_assignment()

    def act(self, seat: int, verb: int, first: int = 0, second: int = 0) -> "str | None":
        return VERBS[verb](self, seat, first, second)

    def reveal(self, task: int) -> None:
        self.tasks.cards.append(task)
        if self.phase == REVEALING:
            self._next_assignment()

    def _next_assignment(self) -> None:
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

    def _end(self, result: str, why: "Why | None" = None) -> None:
        self.phase, self.result, self.why = OVER, result, why

    # Naming players

    def _names(self, naming: int) -> bool:
        return self.phase == NAMING and self.mission.naming == naming

    def _choose(self, seat: int, chosen: int, _: int) -> "str | None":
        if not self._names(missions.NAMES_CHOSEN):
            return refusals.NOT_NOW
        if seat != self.setup.commander:
            return refusals.NOT_YOUR_TURN
        mutes = self.mission.options & missions.MUTES_CHOSEN
        if chosen == seat or (mutes and chosen == self.setup.jarvis):
            return refusals.NOT_ALLOWED
        self.roles[missions.CHOSEN] = chosen
        if self.mission.assignment == missions.DECISION:
            self.tasks.owners = [chosen] * self.mission.task_count
        self._next_assignment()
        return None

    def _roles(self, _: int, first: int, last: int) -> "str | None":
        if not self._names(missions.NAMES_ROLES):
            return refusals.NOT_NOW
        if first == last:
            return refusals.NOT_ALLOWED
        self.roles[missions.FIRST_ROLE], self.roles[missions.LAST_ROLE] = first, last
        self._next_assignment()
        return None

    def _announce(self, seat: int, card: int, _: int) -> "str | None":
        if not self._names(missions.NAMES_HOLDER):
            return refusals.NOT_NOW
        face_down = seat == self.setup.jarvis and card in self.hands.beneath.values()
        if not (face_down or self.hands.may_hold(seat, card)):
            return refusals.NOT_IN_HAND
        if card != self.mission.announced_card:
            return refusals.NOT_ALLOWED
        self.roles[missions.LEFT_OF_HOLDER] = (seat + 1) % self.setup.seats
        self._next_assignment()
        return None

    # Tasks

    def may_change_tokens(self, option: int) -> bool:
        untaken = self.phase == ASSIGNING and not self.tasks.assigned()
        return bool(self.mission.options & option) and untaken and not self.tokens_changed

    def _change_tokens(self, option: int, source: int, target: int) -> "str | None":
        if not self.may_change_tokens(option):
            return refusals.NOT_NOW
        drawn, tokens = self.tasks.cards, self.tasks.tokens
        if source not in drawn or target not in drawn:
            return refusals.NOT_IN_HAND
        one, other = drawn.index(source), drawn.index(target)
        swaps = option == missions.ALLOWS_SWAP
        if one == other or not tokens[one] or bool(tokens[other]) != swaps:
            return refusals.NOT_ALLOWED
        tokens[one], tokens[other] = tokens[other], tokens[one]
        self.tokens_changed = True
        return None

    def _swap(self, _: int, one: int, other: int) -> "str | None":
        return self._change_tokens(missions.ALLOWS_SWAP, one, other)

    def _move(self, _: int, source: int, target: int) -> "str | None":
        return self._change_tokens(missions.ALLOWS_MOVE, source, target)

    def _assign(self, assignment: int, seat: int, task: int, owner: int) -> "str | None":
        tasks = self.tasks
        if self.phase != ASSIGNING or self.mission.assignment != assignment:
            return refusals.NOT_NOW
        if seat != self.turn:
            return refusals.NOT_YOUR_TURN
        if task not in tasks.cards or tasks.owner(task) != NOBODY:
            return refusals.NOT_IN_HAND
        if assignment == missions.DISTRIBUTION:
            if task != tasks.cards[tasks.assigned()]:
                return refusals.NOT_IN_HAND
            if not tasks.stays_even(owner, self.setup.seats):
                return refusals.NOT_ALLOWED
        tasks.owners[tasks.cards.index(task)] = owner
        self._next_assignment()
        return None

    def _take(self, seat: int, task: int, _: int) -> "str | None":
        return self._assign(missions.DRAFT, seat, task, seat)

    def _give(self, seat: int, task: int, receiver: int) -> "str | None":
        return self._assign(missions.DISTRIBUTION, seat, task, receiver)

    def may_hand_over(self) -> bool:
        allowed = self.mission.options & missions.ALLOWS_HANDOVER and self.setup.seats == 5
        return bool(allowed) and self.may_signal_distress() and not self.handed_over

    def _handover(self, seat: int, task: int, receiver: int) -> "str | None":
        if not self.may_hand_over():
            return refusals.NOT_NOW
        if task not in self.tasks.cards or self.tasks.owner(task) != seat:
            return refusals.NOT_IN_HAND
        if receiver == seat:
            return refusals.NOT_ALLOWED
        self.tasks.owners[self.tasks.cards.index(task)] = receiver
        self.handed_over = True
        return None

    # Passing cards

    def may_signal_distress(self) -> bool:
        return self.phase == PLAYING and self.untouched and not self.distress

    def _distress(self, _: int, direction: int, __: int) -> "str | None":
        if not self.may_signal_distress():
            return refusals.NOT_NOW
        self.distress = True
        self._start_passing(1 if direction == actions.LEFT else -1)
        return None

    def _start_passing(self, step: int) -> None:
        self.phase, self.pass_step = PASSING, step
        self.passed = [NOT_PASSED] * self.setup.seats

    def _pass(self, seat: int, card: int, _: int) -> "str | None":
        if self.phase != PASSING:
            return refusals.NOT_NOW
        if self.passed[seat] != NOT_PASSED:
            return refusals.NOT_YOUR_TURN
        if not self.claims:
            if not self.hands.may_hold(seat, card):
                return refusals.NOT_IN_HAND
            if card == self.radios[seat][0] or (not self.tricks and card >> 4 == cards.ROCKETS):
                return refusals.NOT_ALLOWED
        self.passed[seat] = card
        if NOT_PASSED not in self.passed:
            self.phase = PLAYING
            if not self.claims:
                self.hands.exchange(self.passed, self.pass_step)
            elif self.tricks:
                self.claims.forget()
                self.hands.lose_sight(self.setup.commander, cards.ROCKET_4)
        return None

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

    def _radio(self, seat: int, card: int, position: int) -> "str | None":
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
            if self._proves_fault(self.claims, seat, card):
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

    def play(self, seat: int, card: int, _: int = 0) -> "str | None":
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
            if self._proves_fault(self.claims, seat, card):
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
            standing = self._goals.assess(self, goal)
            met = met and standing == self._goals.MET
            if not why and standing not in (self._goals.MET, self._goals.PENDING):
                why = standing, winner, best, index
        if why:
            self._end("lost", why)
        elif met:
            self._end("won")
        elif self.tricks == self.setup.total_tricks:
            self._end("lost", ("out_of_tricks", winner, best, 0))
        elif self.tricks == self.mission.draw_after_trick:
            self._start_passing(1)

    # Ending otherwise

    def _proves_fault(self, claims: "Claims", seat: int, card: int) -> bool:
        why = claims.witness(seat, card)
        if why:
            self._end("fault", why)
        return bool(why)

    def may_audit(self) -> bool:
        claims = self.claims
        if not claims or self.result != "won":
            return False
        return bool(claims.in_doubt(self.tricks) or claims.lone_card())

    def is_verified(self) -> bool:
        """Whether the result rests on no claim that was left unproven."""
        claims = self.claims
        if not claims or self.result != "won":
            return self.phase == OVER
        return not (claims.lost_to_draw or self.may_audit())

    def _audit(self, seat: int, card: int, _: int) -> "str | None":
        claims = self.claims
        if not claims or not self.may_audit() or (not card and claims.in_doubt(self.tricks)):
            return refusals.NOT_NOW
        if not card:
            self._end("fault", claims.lone_card())
        elif not self.hands.unseen[card >> 4] >> (card & 15) & 1:
            return refusals.NOT_IN_HAND
        elif not claims.unseen_cards(seat, self.tricks):
            return refusals.NOT_ALLOWED
        elif not self._proves_fault(claims, seat, card):
            self.hands.add(seat, card)
        return None

    def _stop(self, result: str) -> "str | None":
        if self.phase == OVER:
            return refusals.NOT_NOW
        self._end(result)
        return None


VERBS: "dict[int, Callable[[Referee, int, int, int], str | None]]" = {
    actions.PLAY: Referee.play,
    actions.TAKE: Referee._take,
    actions.PASS: Referee._pass,
    actions.DISTRESS: Referee._distress,
    actions.CHOOSE: Referee._choose,
    actions.ANNOUNCE: Referee._announce,
    actions.AUDIT: Referee._audit,
    actions.GIVE_UP: lambda referee, *_: referee._stop("given_up"),
    actions.ABANDON: lambda referee, *_: referee._stop("abandoned"),
    actions.RADIO: Referee._radio,
    actions.GIVE: Referee._give,
    actions.HANDOVER: Referee._handover,
    actions.SWAP: Referee._swap,
    actions.MOVE: Referee._move,
    actions.ROLES: Referee._roles,
}
