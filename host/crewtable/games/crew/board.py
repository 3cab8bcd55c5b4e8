"""The Crew's board: each seat's tasks, radio and card, and its hand if the body holds one."""

from typing import NamedTuple

from crewtable.games.crew import briefing, words
from crewtable.games.crew.missions import TOKENS
from crewtable.games.crew.story import tasks_in_view
from crewtable.games.faces import Face
from crewtable_core.games.crew import attempt
from crewtable_core.games.crew.referee import Referee
from crewtable_core.tricks import actions, cards
from crewtable_core.tricks.deal import NOBODY
from crewtable_core.tricks.phases import OVER

ROLES = ("", "commander", "chosen", "first role", "last role", "collector")
POSITIONS = ("? dead zone", "▲ highest", "● only", "▼ lowest")


class Task(NamedTuple):
    card: Face
    token: str
    done: bool


class Seat(NamedTuple):
    name: str
    roles: list[str]
    has_turn: bool
    played: Face | None
    led: bool
    won: bool
    tricks: int
    tasks: list[Task]
    radio: tuple[Face, str] | None
    hand: list[Face]


class Position(NamedTuple):
    title: str
    goals: list[str]
    progress: str
    result: str
    outcome: str
    free_tasks: list[Task]
    seats: list[Seat]


def card(code: int) -> Face:
    name = cards.name(code)
    return Face(name, words.card(code), words.SUITS[cards.suit(code)], name[1:])


def held(referee: Referee, seat: int) -> list[int]:
    return cards.in_masks(referee.hands.held[seat])


def tasks_of(referee: Referee, owner: int) -> list[Task]:
    tasks = referee.tasks
    return [
        Task(card(code), TOKENS[token].replace("omega", "Ω"), done)
        for code, token, done, holder in zip(
            tasks.cards[: tasks_in_view(referee)],
            tasks.tokens,
            tasks.done,
            tasks.owners,
            strict=False,
        )
        if holder == owner
    ]


def roles_of(referee: Referee, seat: int) -> list[str]:
    return [role for role, holder in zip(ROLES, referee.roles, strict=True) if holder == seat]


def _seat(referee: Referee, seat: int) -> Seat:
    setup, is_open = referee.setup, bool(referee.trick)
    trick = referee.trick or referee.last_trick
    place = (seat - (referee.leader if is_open else referee.last_leader)) % setup.seats
    shown, position = referee.radios[seat]
    on_air = shown and not referee.hands.is_played(shown)
    return Seat(
        name=words.sentence(words.seat(setup, seat))[:-1],
        roles=roles_of(referee, seat),
        has_turn=referee.phase != OVER and seat == referee.turn,
        played=card(trick[place]) if place < len(trick) else None,
        led=bool(trick) and not place,
        won=not is_open and referee.winners[-1:] == [seat],
        tricks=referee.winners.count(seat),
        tasks=tasks_of(referee, seat),
        radio=(card(shown), POSITIONS[position]) if on_air else None,
        hand=list(map(card, held(referee, seat))) if setup.hands else [],
    )


def position(body: bytes) -> Position:
    setup, log = attempt.decode(body)
    played = attempt.Attempt(setup)
    for action in actions.decode(log):
        played.act(*action)
    referee, mission = played.referee, setup.mission
    trick = referee.tricks + bool(referee.trick)
    return Position(
        title=f"Mission {mission.number}{': ' * bool(mission.title)}{mission.title}",
        goals=briefing.describe(mission) + ["The distress signal is on."] * referee.distress,
        progress=f"Trick {trick} of {setup.total_tricks}" if trick else "Before the first trick",
        result=referee.result,
        outcome=words.outcome(referee) if referee.phase == OVER else "",
        free_tasks=tasks_of(referee, NOBODY),
        seats=[_seat(referee, seat) for seat in range(setup.seats)],
    )
