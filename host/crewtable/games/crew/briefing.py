"""A mission's goals and special rules in plain words."""

from crewtable.games.crew.missions import CARDS, DRAWN, MOST_TRICKS, Table, card_set, mission_table
from crewtable.games.crew.words import card, counted, listed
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
    "no_goal": "No goal: the mission is won once all tricks are played.",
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


def _any_of(words: str) -> str:
    """As in "pink or blue 1", "rocket" or "pink card"."""
    suits = " or ".join(word.removesuffix("s") for word in words.split() if word.isalpha())
    ranks = " or ".join(word for word in words.split() if word.isdigit())
    return f"{suits} {ranks or 'card' * (suits != 'rocket')}".strip()


def _tricks(numbers: list[int | str]) -> str:
    plain = [number for number in numbers if number != "final"]
    named = [f"trick{'s' * (len(plain) > 1)} {listed(plain)}"] if plain else []
    return listed(named + ["the final trick"] * ("final" in numbers))


def _wins(goal: Table) -> str:
    kind = _any_of(goal["cards"])
    if card_set(goal["cards"]).bit_count() == 2:  # one suit and one rank
        return f"a trick with {kind}"
    if "count" in goal:
        return f"{counted(goal['count'], 'trick')} with any {kind}"
    return f"a trick with every {kind}{', in rising order' * (goal['kind'] == 'cards_win_rising')}"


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
        case "cards_win" | "cards_win_rising" if "who" in goal:
            return f"{who} wins {_wins(goal)}"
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


def _task_count(tasks: int | dict[str, int]) -> str:
    if isinstance(tasks, int):
        return counted(tasks, "task")
    return f"{'/'.join(map(str, tasks.values()))} tasks for {'/'.join(tasks)} players"


def _tasks(table: Table) -> list[str]:
    tokens = f", tokens {' '.join(table['tokens'])}" if "tokens" in table else ""
    fixed = [
        f"task {place} is {card(CARDS[name])}"
        for place, name in enumerate(table.get("fixed_tasks", ()), 1)
        if name != DRAWN
    ]
    return [f"{_task_count(table['tasks'])}{tokens}."] + (
        [sentence(listed(fixed))] if fixed else []
    )


def describe(mission: Mission) -> list[str]:
    """A mission's own briefing in quotes, and then its goals and special rules, a sentence each."""
    table = mission_table(mission)
    text = [f'"{" ".join(table["briefing"].split())}"'] if "briefing" in table else []
    text += _tasks(table) if "tasks" in table else []
    text += [sentence(_goal(goal)) for goal in table.get("goals", ())]
    text += [RULES[table[key]] for key in ("assign", "token_change") if key in table]
    return text + [rule.format(table[key]) for key, rule in OPTIONS.items() if key in table]
