"""A mission's goals and special rules in plain words."""

from crewtable.games.crew.missions import MOST_TRICKS, Table, mission_table
from crewtable.games.crew.words import counted, listed
from crewtable.games.tricks.story import sentence
from crewtable_core.games.crew.mission import Mission

WHO = {
    "anyone": "nobody",
    "commander": "the commander",
    "chosen": "the chosen player",
    "first_role": "the player in the first role",
    "last_role": "the player in the last role",
    "left_of_holder": "the holder's left neighbour",
}
RULES = {
    "decision": "The commander names another player, who gets all tasks.",
    "distribution": "The commander hands the tasks out evenly, one at a time.",
    "swap": "Before the draft, two tokens may be swapped.",
    "move": "Before the draft, one token may move to a task without one.",
}
OPTIONS = {
    "announce": "The holder of {} says so.",
    "mute_chosen": "The commander names a player who may not use the radio.",
    "dead_zone": "Dead zone: the radio shows no position.",
    "radio_from_trick": "No radio until just before trick {}.",
    "draw_after_trick": "After trick {}, all draw a card from their right neighbour.",
    "handover": "Five players may hand one task over.",
}


def _trick_count(goal: Table) -> str:
    fewest, most = goal.get("at_least", 0), goal.get("at_most", MOST_TRICKS)
    if fewest == most:
        return f"exactly {counted(most, 'trick')}" if most else "no trick"
    if most == MOST_TRICKS:
        return f"at least {counted(fewest, 'trick')}"
    return f"{fewest} to {most} tricks" if fewest else f"at most {counted(most, 'trick')}"


def _any_of(card_set: str) -> str:
    """As in "pink or blue 1", "rocket" or "pink card"."""
    suits = " or ".join(word.removesuffix("s") for word in card_set.split() if word.isalpha())
    ranks = " or ".join(word for word in card_set.split() if word.isdigit())
    return f"{suits} {ranks or 'card' * (suits != 'rocket')}".strip()


def _tricks(numbers: list[int | str]) -> str:
    plain = [number for number in numbers if number != "final"]
    named = [f"trick{'s' * (len(plain) > 1)} {listed(plain)}"] if plain else []
    return listed(named + ["the final trick"] * ("final" in numbers))


def _goal(goal: Table) -> str:
    who, kind = WHO[goal.get("who", "anyone")], _any_of(goal.get("cards", ""))
    match goal["kind"]:
        case "trick_count":
            return f"{who} takes {_trick_count(goal)}"
        case "takes_tricks":
            return (
                f"{who} takes {_tricks(goal['tricks'])}{', and no other' * ('no_others' in goal)}"
            )
        case "never_wins_with":
            return f"{who} wins {'no' if 'who' in goal else 'a'} trick with any {kind}"
        case "cards_win" if "count" in goal:
            return f"{counted(goal['count'], 'trick')} must be won with any {kind}"
        case "cards_win":
            return f"every {kind} wins a trick"
        case "cards_win_rising":
            return f"every {kind} wins a trick, in rising order"
        case "collects":
            return f"{who} takes every {kind}"
        case "balanced":
            return f"nobody is ever more than {counted(goal['gap'], 'trick')} ahead of another"
    return "the omega task falls in the final trick"


def describe(mission: Mission) -> list[str]:
    """A mission's goals and special rules, a sentence each."""
    table = mission_table(mission)
    text = []
    if mission.task_count:
        tokens = f", tokens {' '.join(table['tokens'])}" if "tokens" in table else ""
        text.append(f"{counted(mission.task_count, 'task')}{tokens}.")
    text += [sentence(_goal(goal)) for goal in table.get("goals", ())]
    text += [RULES[table[key]] for key in ("assign", "token_change") if key in table]
    return text + [rule.format(table[key]) for key, rule in OPTIONS.items() if key in table]
