"""What a mission adds to the story of an attempt."""

from collections.abc import Iterator

from crewtable.games.crew import briefing, records, task_states, words
from crewtable.games.crew.missions import TOKENS
from crewtable.games.tricks import story
from crewtable.games.tricks.records import players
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


def _task(referee: Referee, index: int) -> str:
    token = TOKENS[referee.tasks.tokens[index]]
    task = words.card(referee.tasks.cards[index])
    return f"Task {index + 1} is {task}{f', with token {token}' if token else ''}."


class _Narrator(story.Narrator):
    phrases = PHRASES
    card = staticmethod(words.card)

    def seat(self, deal: Setup, index: int, *, opening: bool = False) -> str:
        return words.seat(deal, index, self.names, opening=opening)

    def outcome(self, referee: Referee) -> str:
        return words.outcome(referee, self.names)

    def set_up(self, deal: Setup) -> Iterator[str]:
        mission = deal.mission
        title = f' "{mission.title}"' if mission.title else ""
        crew = f"{players(deal)} players{', hard variant' if deal.hard else ''}"
        yield f"Mission {mission.number}{title}, {crew}. {' '.join(briefing.describe(mission))}"
        yield from super().set_up(deal)

    def turned_up(self, referee: Referee) -> list[str]:
        return [_task(referee, index) for index in range(task_states.in_view(referee))]

    def trick(self, referee: Referee) -> Iterator[str]:
        drawn = referee.tasks.cards
        fallen = {
            words.card(card): task_states.state(referee, drawn.index(card))
            for card in referee.last_trick
            if card in drawn
        }
        done = [task for task, state in fallen.items() if state == task_states.DONE]
        winner = self.seat(referee.setup, referee.winners[-1], opening=True)
        yield f"{winner} wins the trick{f', which completes {words.listed(done)}' if done else ''}."
        for task, state in fallen.items():
            if state != task_states.DONE:
                yield f"The task {task} fails: it was {state}."


NARRATOR = _Narrator(records.VOCABULARY)
