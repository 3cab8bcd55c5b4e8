"""Tells an attempt step by step. More actions add steps, and change none that were told."""

from collections.abc import Iterable, Iterator

from crewtable.crew import records, words
from crewtable.crew.missions import TOKENS
from crewtable.games import Step
from crewtable_core.crew import actions, cards
from crewtable_core.crew.attempt import Attempt
from crewtable_core.crew.mission import DISTRIBUTION
from crewtable_core.crew.referee import NAMING, OVER, PLAYING, Referee
from crewtable_core.crew.setup import Setup

SET_UP = "Set-up"
RESULT = "Result"
IN_TRICKS = (actions.PLAY, actions.RADIO)
# Each verb with all of its arguments, and without the last where that may be left out
PHRASES = {
    "play": ("plays {}",),
    "take": ("takes the task {}",),
    "pass": ("passes {}", "passes a card"),
    "distress": ("sends the distress signal: cards go {}",),
    "choose": ("names {}",),
    "announce": ("announces {}",),
    "audit": ("shows {} in the audit", "closes the audit"),
    "undo": ("undoes the last action",),
    "give_up": ("gives up the attempt",),
    "abandon": ("abandons the mission",),
    "radio": ("radios {} as {}", "radios {}"),
    "give": ("gives the task {} to {}",),
    "handover": ("hands the task {} over to {}",),
    "swap": ("swaps the tokens of {} and {}",),
    "move": ("moves the token of {} to {}",),
    "roles": ("names {} for the first role and {} for the last",),
}


def _action(setup: Setup, action: records.Action) -> str:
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


def _tasks_in_view(referee: Referee) -> int:
    mission, tasks = referee.mission, referee.tasks
    if referee.phase == NAMING:
        return 0
    if mission.assignment == DISTRIBUTION:
        return min(tasks.assigned() + 1, len(tasks.cards))
    return len(tasks.cards)


def tell(setup: Setup, steps: Iterable[records.Action]) -> Iterator[Step]:
    yield from (Step(SET_UP, text) for text in _set_up(setup))
    attempt = Attempt(setup)
    chapter, told_tasks = SET_UP, 0
    for action in (*steps, None):
        referee, tricks = attempt.referee, attempt.referee.tricks
        while told_tasks < _tasks_in_view(referee):
            yield Step(chapter, _task(referee, told_tasks))
            told_tasks += 1
        if action is None:
            break
        if referee.phase == OVER:
            chapter = RESULT
        elif chapter != SET_UP or (referee.phase == PLAYING and action[1] in IN_TRICKS):
            chapter = f"Trick {tricks + 1}"
        refusal = attempt.act(*action)
        text = _action(setup, action)
        if refusal:
            text += f" (refused: {refusal.replace('_', ' ')})"
        yield Step(chapter, words.sentence(text))
        if attempt.referee.tricks > tricks:
            yield Step(chapter, _trick(attempt.referee))
    if attempt.referee.phase == OVER:
        yield Step(RESULT, f"Mission {setup.mission.number} {words.outcome(attempt.referee)}")
