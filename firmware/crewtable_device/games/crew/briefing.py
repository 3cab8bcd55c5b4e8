"""Puts a mission's data into sentences."""

from crewtable_core.games.crew import goals
from crewtable_core.games.crew import mission as missions
from crewtable_core.tricks import cards
from crewtable_device.games.crew import words
from crewtable_device.panel import screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_core.games.crew.mission import Goal
    from crewtable_device.games.crew.session import Session
    from crewtable_device.table.context import Table

_COLOURS = 0b1111


def _card_set(table: "Table", members: int) -> str:
    suits, ranks = members >> goals.SUITS_SHIFT, members & cards.ALL_RANKS
    names = []
    if suits == _COLOURS:
        names = [table.ui.say("coloured")]
    elif suits & _COLOURS != _COLOURS:
        names = [table.ui.say(f"suit_{suit}") for suit in range(cards.SUITS) if suits >> suit & 1]
    numbers = [str(rank) for rank in cards.in_masks([ranks]) if ranks != cards.ALL_RANKS]
    return ("/".join(names) + " " + "/".join(numbers)).strip() or table.ui.say("any_card")


def _goal(table: "Table", goal: "Goal") -> str:
    kind, who, first, second = goal
    say = table.ui.say
    name = say(f"who_{who}")
    if kind == goals.TRICK_COUNT:
        if first == second:
            return say("goal_exactly" if second else "goal_no_trick", name, second)
        return say("goal_trick_range", name, first, second)
    if kind == goals.TAKES_TRICKS:
        tricks = [str(trick) for trick in range(1, 14) if first >> trick & 1]
        tricks += [say("final")] * (first & goals.FINAL_TRICK)
        return say("goal_only_tricks" if second else "goal_tricks", name, ", ".join(tricks))
    if kind == goals.BALANCED:
        return say("goal_balanced", first + 1)
    if kind == goals.OMEGA_IN_FINAL:
        return say("goal_omega")
    if kind == goals.NEVER_WINS_WITH:
        key = "goal_never" if who else "goal_nobody"
    elif kind == goals.COLLECTS:
        key = "goal_collects"
    elif who and cards.count_ranks(first) == 2:  # one suit and one rank
        key = "goal_one_by"
    else:
        key = "goal_some_win" if second else "goal_all_win"
        key = (key if kind == goals.CARDS_WIN else "goal_rising") + "_by" * bool(who)
    return say(key, name, _card_set(table, first), second)


def briefing(session: "Session", mission: missions.Mission) -> "list[str]":
    table = session.table
    say, options, count = table.ui.say, mission.options, mission.task_count
    tokens = " ".join(words.TOKENS[token] for token in mission.tokens)
    fixed = " ".join(cards.sign(card) if card else "?" for card in mission.fixed)
    sentences = [text for text in (mission.title, mission.briefing.decode()) if text]
    if count:
        sentences.append(
            say(f"assignment_{mission.assignment}", say(f"tasks_{min(count, 2)}", count))
        )
    sentences += [_goal(table, goal) for goal in mission.goals]
    for applies, key, value in (
        (not (count or mission.goals), "goal_none", ""),
        (mission.counts, "brief_counts", "/".join(map(str, mission.counts))),
        (any(mission.fixed), "brief_fixed", fixed),
        (tokens, "brief_tokens", tokens),
        (options & missions.MUTES_CHOSEN, "brief_mute", ""),
        (options & missions.DEAD_ZONE, "brief_dead_zone", ""),
        (mission.radio_from_trick > 1, "brief_disruption", str(mission.radio_from_trick)),
        (mission.draw_after_trick, "brief_draw", str(mission.draw_after_trick)),
        (options & missions.ALLOWS_SWAP, "brief_swap", ""),
        (options & missions.ALLOWS_MOVE, "brief_move", ""),
        (mission.naming == missions.NAMES_HOLDER, "brief_holder", ""),
    ):
        if applies:
            sentences.append(say(key, value or session.card_name(mission.announced_card)))
    return screen.wrap("\n".join(sentences))
