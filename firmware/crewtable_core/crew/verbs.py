"""The verbs other than play and radio. The table loads them only while it needs one."""

from crewtable_core import refusals
from crewtable_core.crew import actions, cards
from crewtable_core.crew import mission as missions
from crewtable_core.crew.referee import ASSIGNING, NAMING, NOT_PASSED, OVER, PASSING, PLAYING
from crewtable_core.crew.setup import NOBODY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from crewtable_core.crew.referee import Referee

# Naming players


def _names(referee: "Referee", naming: int) -> bool:
    return referee.phase == NAMING and referee.mission.naming == naming


def _choose(referee: "Referee", seat: int, chosen: int, _: int) -> "str | None":
    if not _names(referee, missions.NAMES_CHOSEN):
        return refusals.NOT_NOW
    if seat != referee.setup.commander:
        return refusals.NOT_YOUR_TURN
    mutes = referee.mission.options & missions.MUTES_CHOSEN
    if chosen == seat or (mutes and chosen == referee.setup.jarvis):
        return refusals.NOT_ALLOWED
    referee.roles[missions.CHOSEN] = chosen
    if referee.mission.assignment == missions.DECISION:
        referee.tasks.owners = [chosen] * referee.mission.task_count
    referee.next_assignment()
    return None


def _roles(referee: "Referee", _: int, first: int, last: int) -> "str | None":
    if not _names(referee, missions.NAMES_ROLES):
        return refusals.NOT_NOW
    if first == last:
        return refusals.NOT_ALLOWED
    referee.roles[missions.FIRST_ROLE], referee.roles[missions.LAST_ROLE] = first, last
    referee.next_assignment()
    return None


def _announce(referee: "Referee", seat: int, card: int, _: int) -> "str | None":
    if not _names(referee, missions.NAMES_HOLDER):
        return refusals.NOT_NOW
    face_down = seat == referee.setup.jarvis and card in referee.hands.beneath.values()
    if not (face_down or referee.hands.may_hold(seat, card)):
        return refusals.NOT_IN_HAND
    if card != referee.mission.announced_card:
        return refusals.NOT_ALLOWED
    referee.roles[missions.LEFT_OF_HOLDER] = (seat + 1) % referee.setup.seats
    referee.next_assignment()
    return None


# Tasks


def _change_tokens(referee: "Referee", option: int, source: int, target: int) -> "str | None":
    if not referee.may_change_tokens(option):
        return refusals.NOT_NOW
    drawn, tokens = referee.tasks.cards, referee.tasks.tokens
    if source not in drawn or target not in drawn:
        return refusals.NOT_IN_HAND
    one, other = drawn.index(source), drawn.index(target)
    swaps = option == missions.ALLOWS_SWAP
    if one == other or not tokens[one] or bool(tokens[other]) != swaps:
        return refusals.NOT_ALLOWED
    tokens[one], tokens[other] = tokens[other], tokens[one]
    referee.tokens_changed = True
    return None


def _swap(referee: "Referee", _: int, one: int, other: int) -> "str | None":
    return _change_tokens(referee, missions.ALLOWS_SWAP, one, other)


def _move(referee: "Referee", _: int, source: int, target: int) -> "str | None":
    return _change_tokens(referee, missions.ALLOWS_MOVE, source, target)


def _assign(referee: "Referee", assignment: int, seat: int, task: int, owner: int) -> "str | None":
    tasks = referee.tasks
    if referee.phase != ASSIGNING or referee.mission.assignment != assignment:
        return refusals.NOT_NOW
    if seat != referee.turn:
        return refusals.NOT_YOUR_TURN
    if task not in tasks.cards or tasks.owner(task) != NOBODY:
        return refusals.NOT_IN_HAND
    if assignment == missions.DISTRIBUTION:
        if task != tasks.cards[tasks.assigned()]:
            return refusals.NOT_IN_HAND
        if not tasks.stays_even(owner, referee.setup.seats):
            return refusals.NOT_ALLOWED
    tasks.owners[tasks.cards.index(task)] = owner
    referee.next_assignment()
    return None


def _take(referee: "Referee", seat: int, task: int, _: int) -> "str | None":
    return _assign(referee, missions.DRAFT, seat, task, seat)


def _give(referee: "Referee", seat: int, task: int, receiver: int) -> "str | None":
    return _assign(referee, missions.DISTRIBUTION, seat, task, receiver)


def _handover(referee: "Referee", seat: int, task: int, receiver: int) -> "str | None":
    if not referee.may_hand_over():
        return refusals.NOT_NOW
    if task not in referee.tasks.cards or referee.tasks.owner(task) != seat:
        return refusals.NOT_IN_HAND
    if receiver == seat:
        return refusals.NOT_ALLOWED
    referee.tasks.owners[referee.tasks.cards.index(task)] = receiver
    referee.handed_over = True
    return None


# Passing cards


def _distress(referee: "Referee", _: int, direction: int, __: int) -> "str | None":
    if not referee.may_signal_distress():
        return refusals.NOT_NOW
    referee.distress = True
    referee.start_passing(1 if direction == actions.LEFT else -1)
    return None


def _pass(referee: "Referee", seat: int, card: int, _: int) -> "str | None":
    if referee.phase != PASSING:
        return refusals.NOT_NOW
    if referee.passed[seat] != NOT_PASSED:
        return refusals.NOT_YOUR_TURN
    if not referee.claims:
        if not referee.hands.may_hold(seat, card):
            return refusals.NOT_IN_HAND
        if card == referee.radios[seat][0] or (not referee.tricks and card >> 4 == cards.ROCKETS):
            return refusals.NOT_ALLOWED
    referee.passed[seat] = card
    if NOT_PASSED not in referee.passed:
        referee.phase = PLAYING
        if not referee.claims:
            referee.hands.exchange(referee.passed, referee.pass_step)
        elif referee.tricks:
            referee.claims.forget()
            referee.hands.lose_sight(referee.setup.commander, cards.ROCKET_4)
    return None


# Ending early, and the audit


def _audit(referee: "Referee", seat: int, card: int, _: int) -> "str | None":
    claims = referee.claims
    if not claims or not referee.may_audit() or (not card and referee.audit_awaits()):
        return refusals.NOT_NOW
    if not card:
        referee.end("fault", claims.lone_card())
    elif not referee.hands.unseen[card >> 4] >> (card & 15) & 1:
        return refusals.NOT_IN_HAND
    elif not claims.unseen_cards(seat, referee.tricks):
        return refusals.NOT_ALLOWED
    elif not referee.proves_fault(claims, seat, card):
        referee.hands.add(seat, card)
    return None


def _stop(referee: "Referee", result: str) -> "str | None":
    if referee.phase == OVER:
        return refusals.NOT_NOW
    referee.end(result)
    return None


VERBS: "dict[int, Callable[[Referee, int, int, int], str | None]]" = {
    actions.TAKE: _take,
    actions.PASS: _pass,
    actions.DISTRESS: _distress,
    actions.CHOOSE: _choose,
    actions.ANNOUNCE: _announce,
    actions.AUDIT: _audit,
    actions.GIVE: _give,
    actions.HANDOVER: _handover,
    actions.SWAP: _swap,
    actions.MOVE: _move,
    actions.ROLES: _roles,
    actions.GIVE_UP: lambda referee, *_: _stop(referee, "given_up"),
    actions.ABANDON: lambda referee, *_: _stop(referee, "abandoned"),
}
