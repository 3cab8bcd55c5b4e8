"""What a mission adds to the story of an attempt."""

from collections.abc import Iterator

from crewtable.games.crew import briefing, records, words
from crewtable.games.crew.missions import TOKENS
from crewtable.games.tricks import story
from crewtable.games.tricks.records import players
from crewtable_core.games.crew.mission import DISTRIBUTION
from crewtable_core.games.crew.preparation import NAMING
from crewtable_core.games.crew.referee import Referee
from crewtable_core.games.crew.setup import Setup

PHRASES = story.PHRASES | {
    "take": ("takes the task {}",),
    "distress": ("sends the distress signal: cards go {}",),
    "choose": ("names {}",),
    "announce": ("announces {}",),
    "abandon": ("abandons the mission",),
    "give": ("gives the task {} to {}",),
    "handover": ("hands the task {} over to {}",),
    "swap": ("swaps the tokens of {} and {}",),
    "move": ("moves the token of {} to {}",),
    "roles": ("names {} for the first role and {} for the last",),
}


def tasks_in_view(referee: Referee) -> int:
    mission, tasks = referee.mission, referee.tasks
    if referee.phase == NAMING:
        return 0
    if mission.assignment == DISTRIBUTION:
        return min(tasks.assigned() + 1, len(tasks.cards))
    return len(tasks.cards)


def _task(referee: Referee, index: int) -> str:
    token = TOKENS[referee.tasks.tokens[index]]
    task = words.card(referee.tasks.cards[index])
    return f"Task {index + 1} is {task}{f', with token {token}' if token else ''}."


class _Narrator(story.Narrator):
    phrases = PHRASES
    card = staticmethod(words.card)
    seat = staticmethod(words.seat)
    outcome = staticmethod(words.outcome)

    def set_up(self, deal: Setup) -> Iterator[str]:
        mission = deal.mission
        title = f' "{mission.title}"' if mission.title else ""
        crew = f"{players(deal)} players{', hard variant' if deal.hard else ''}"
        yield f"Mission {mission.number}{title}, {crew}. {' '.join(briefing.describe(mission))}"
        yield from super().set_up(deal)

    def turned_up(self, referee: Referee) -> list[str]:
        return [_task(referee, index) for index in range(tasks_in_view(referee))]

    def trick(self, referee: Referee) -> str:
        tasks = referee.tasks
        done = [
            words.card(card)
            for card in referee.last_trick
            if card in tasks.cards and tasks.done[tasks.cards.index(card)]
        ]
        text = super().trick(referee)
        return f"{text}, which completes {words.listed(done)}" if done else text


NARRATOR = _Narrator(records.VOCABULARY)
action_in_words = NARRATOR.action
