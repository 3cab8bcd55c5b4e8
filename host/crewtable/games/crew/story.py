"""Tells an attempt step by step. More actions add steps, and change none that were told."""

from collections.abc import Iterable, Iterator

from crewtable.games import Step
from crewtable.games.crew import records, words
from crewtable.games.crew.missions import TOKENS
from crewtable_core.games.crew.attempt import Attempt
from crewtable_core.games.crew.mission import DISTRIBUTION
from crewtable_core.games.crew.preparation import NAMING
from crewtable_core.games.crew.referee import Referee
from crewtable_core.games.crew.setup import Setup
from crewtable_core.tricks import actions, cards
from crewtable_core.tricks.phases import OVER, PLAYING

SET_UP = "Set-up"
RESULT = "Result"
# Each verb with all of its arguments, and without the last where that may be left out
PHRASES = {
    "play": ("plays {}",),
    "take": ("takes the task {}",),
    "pass": ("passes {}", "passes a card"),
    "distress": ("sends the distress signal: cards go {}",),
    "choose": ("names {}",),
    "announce": ("announces {}",),
    "audit": ("shows {} in the audit", "closes the audit"),
    "undo": ("asks for an undo",),
    "give_up": ("gives up the attempt",),
    "abandon": ("abandons the mission",),
    "radio": ("radios {} as {}", "radios {}"),
    "give": ("gives the task {} to {}",),
    "handover": ("hands the task {} over to {}",),
    "swap": ("swaps the tokens of {} and {}",),
    "move": ("moves the token of {} to {}",),
    "roles": ("names {} for the first role and {} for the last",),
}


def action_in_words(setup: Setup, action: records.Action) -> str:
    seat, name, *given = records.write_action(action, setup)
    kinds = records.VERBS[name][1]
    arguments = [
        words.card(code) if kind == "card" else words.seat(setup, code) if kind == "seat" else word
        for kind, word, code in zip(kinds, given, action[2:], strict=False)
        if word is not None
    ]
    return (
        f"{words.seat(setup, seat)} {PHRASES[name][len(kinds) - len(arguments)].format(*arguments)}"
    )


def _set_up(setup: Setup) -> Iterator[str]:
    mission = setup.mission
    title = f' "{mission.title}"' if mission.title else ""
    crew = f"{records.players(setup)} players{', hard variant' if setup.hard else ''}"
    yield f"Mission {mission.number}{title}, {crew}. {' '.join(words.describe(mission))}"
    for seat, hand in enumerate(setup.hands):
        dealt = " ".join(map(cards.name, hand if seat == setup.jarvis else sorted(hand)))
        yield words.sentence(f"{words.seat(setup, seat)} is dealt {dealt}")
    yield words.sentence(f"{words.seat(setup, setup.commander)} is commander")


def _task(referee: Referee, index: int) -> str:
    token = TOKENS[referee.tasks.tokens[index]]
    task = words.card(referee.tasks.cards[index])
    return f"Task {index + 1} is {task}{f', with token {token}' if token else ''}."


def _trick(referee: Referee) -> str:
    tasks = referee.tasks
    done = [
        words.card(card)
        for card in referee.last_trick
        if card in tasks.cards and tasks.done[tasks.cards.index(card)]
    ]
    text = f"{words.seat(referee.setup, referee.winners[-1])} wins the trick"
    return words.sentence(f"{text}, which completes {words.listed(done)}" if done else text)


def tasks_in_view(referee: Referee) -> int:
    mission, tasks = referee.mission, referee.tasks
    if referee.phase == NAMING:
        return 0
    if mission.assignment == DISTRIBUTION:
        return min(tasks.assigned() + 1, len(tasks.cards))
    return len(tasks.cards)


def _events(attempt: Attempt, action: records.Action) -> Iterator[str]:
    setup, tricks = attempt.setup, attempt.referee.tricks
    undone = attempt.last_action() if action[1] == actions.UNDO else None
    refusal = attempt.act(*action)
    if undone:
        yield f"Taken back: {action_in_words(setup, undone)}."
    else:
        refused = f" (refused: {refusal.replace('_', ' ')})" if refusal else ""
        yield words.sentence(action_in_words(setup, action) + refused)
    if attempt.referee.tricks > tricks:
        yield _trick(attempt.referee)


def tell(setup: Setup, steps: Iterable[records.Action]) -> Iterator[Step]:
    yield from (Step(SET_UP, text) for text in _set_up(setup))
    attempt = Attempt(setup)
    chapter, told_tasks, told_outcome = SET_UP, 0, None
    for action in (*steps, None):
        referee = attempt.referee
        while told_tasks < tasks_in_view(referee):
            yield Step(chapter, _task(referee, told_tasks))
            told_tasks += 1
        outcome = words.outcome(referee) if referee.phase == OVER else None
        if outcome and outcome != told_outcome:
            chapter = RESULT
            yield Step(chapter, outcome)
        told_outcome = outcome
        if not action:
            return
        starts_play = referee.phase == PLAYING and action[1] in (actions.PLAY, actions.RADIO)
        if not outcome:
            in_play = starts_play or not referee.untouched
            chapter = f"Trick {referee.tricks + 1}" if in_play else SET_UP
        yield from (Step(chapter, text) for text in _events(attempt, action))
