"""The kinds of goal, other than tasks, that missions are made of.

A goal is its kind, whom it is about, and two values. A set of cards is a mask of suits above a
mask of ranks. A set of tricks has bit n for trick n, and bit 0 for the final trick.
"""

from crewtable_core.games.crew.mission import ANYONE, MET, OMEGA, PENDING
from crewtable_core.tricks.cards import SUITS, count_ranks, rank, rank_bit, suit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_core.games.crew.mission import Goal
    from crewtable_core.games.crew.referee import Referee

TRICK_COUNT = 0  # fewest, most
TAKES_TRICKS = 1  # tricks, and whether no others
NEVER_WINS_WITH = 2  # cards
CARDS_WIN = 3  # cards, and how many of them; 0 for all
CARDS_WIN_RISING = 4  # cards
COLLECTS = 5  # cards
BALANCED = 6  # the widest gap allowed
OMEGA_IN_FINAL = 7

SUITS_SHIFT = 10
FINAL_TRICK = 1


def includes(cards: int, card: int) -> int:
    return cards >> (SUITS_SHIFT + suit(card)) & cards >> rank(card) & 1


def unplayed_ranks(referee: "Referee", cards: int) -> "list[int]":
    suits = cards >> SUITS_SHIFT
    return [referee.hands.unplayed[each] & cards for each in range(SUITS) if suits >> each & 1]


def assess(referee: "Referee", goal: "Goal") -> str:
    """Where a goal stands at the end of the trick just played."""
    kind, who, first, second = goal
    seat, winners, tricks = referee.roles[who], referee.winners, referee.tricks
    final = tricks == referee.setup.total_tricks
    theirs = who == ANYONE or winners[-1] == seat
    if kind == TRICK_COUNT:
        taken = winners.count(seat)
        if taken > second:
            return "too_many_tricks"
        met = taken >= first and (final or second >= referee.setup.total_tricks)
    elif kind == TAKES_TRICKS:
        wanted = first >> tricks & 1 or (final and first & FINAL_TRICK)
        if (wanted and not theirs) or (second and theirs and not wanted):
            return "wrong_trick"
        met = not first >> (tricks + 1) and (final or not (second or first & FINAL_TRICK))
    elif kind == BALANCED:
        counts = [winners.count(other) for other in range(referee.setup.seats)]
        if max(counts) - min(counts) > first:
            return "unbalanced"
        met = final
    elif kind == OMEGA_IN_FINAL:
        if referee.tasks.done[referee.tasks.tokens.index(OMEGA)] and not final:
            return "omega_too_early"
        met = final
    else:
        return _assess_cards(referee, goal, theirs, final)
    return MET if met else PENDING


def _assess_cards(referee: "Referee", goal: "Goal", theirs: bool, final: bool) -> str:
    kind, who, cards, count = goal
    winning_card = referee.winning_cards[-1]
    left = unplayed_ranks(referee, cards)
    fallen = sum(includes(cards, card) for card in referee.last_trick)
    met = not any(left)
    if kind == NEVER_WINS_WITH:
        if theirs and includes(cards, winning_card):
            return "forbidden_winner"
        met = met or final
    elif kind == COLLECTS:
        if fallen and not theirs:
            return "wrong_collector"
    elif count:
        won = 0
        for trick, card in enumerate(referee.winning_cards):
            if who == ANYONE or referee.winners[trick] == referee.roles[who]:
                won += includes(cards, card)
        if won + sum(count_ranks(ranks) for ranks in left) < count:
            return "too_few_left"
        met = won >= count
    elif fallen > includes(cards, winning_card):
        return "had_to_win"
    elif fallen and not theirs:
        return "forbidden_winner"
    elif kind == CARDS_WIN_RISING and fallen:
        lower = rank_bit(winning_card) - 1
        if any(ranks & lower for ranks in left):
            return "won_too_early"
    return MET if met else PENDING
