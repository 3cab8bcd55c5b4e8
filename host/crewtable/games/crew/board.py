"""The Crew's board: each seat's tasks, radio and card, and its hand if the body holds one."""

from collections.abc import Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple

from crewtable.games.crew import briefing, task_states, words
from crewtable.games.crew.missions import TOKENS
from crewtable.games.crew.story import NARRATOR
from crewtable.games.faces import FACE_DOWN, Face
from crewtable.games.replays import SET_UP, Replay
from crewtable.games.tricks import telling
from crewtable.games.tricks.story import sign
from crewtable.games.tricks.telling import Done, Scene
from crewtable.language import say
from crewtable_core.games.crew import attempt
from crewtable_core.games.crew.mission import NAMES_CHOSEN
from crewtable_core.games.crew.preparation import NAMING, REVEALING
from crewtable_core.games.crew.referee import Referee
from crewtable_core.tricks import actions, cards
from crewtable_core.tricks.deal import NOBODY
from crewtable_core.tricks.phases import OVER, PASSING
from crewtable_core.tricks.referee import NOT_PASSED

ROLES = ("", "commander", "chosen", "first", "last", "collector")


class Task(NamedTuple):
    card: Face
    token: str
    state: str  # one of task_states


class Radio(NamedTuple):
    card: Face
    position: str
    is_false: bool = False


class Seat(NamedTuple):
    name: str
    roles: list[str]
    has_turn: bool
    played: Face | None
    led: bool
    won: bool
    tricks: int
    tasks: list[Task]
    radio: Radio | None
    shown: dict[str, list[Face]]  # cards that were passed or audited, by what became of them
    proof: Face | None  # its card that proved a fault
    hand: Sequence[Face]
    face_down: list[tuple[Face, Face | None]]  # JARVIS's, each with the card on top of it


class Position(NamedTuple):
    title: str
    goals: list[str]
    progress: str
    result: str
    outcome: str
    free_tasks: list[Task]
    seats: list[Seat]


@cache
def card(code: int) -> Face:
    if code == cards.NO_CARD:
        return FACE_DOWN
    suit, rank = words.SUITS[cards.suit(code)], str(cards.rank(code))
    return Face(
        cards.name(code), words.card_wording(code), suit, rank, sign(code), words.suit(code)
    )


def held(referee: Referee, seat: int) -> list[int]:
    return cards.in_masks(referee.hands.held[seat])


@lru_cache(64)  # most actions leave most hands as they were
def _hand(masks: tuple[int, ...]) -> tuple[Face, ...]:
    return tuple(map(card, cards.in_masks(masks)))


def _tasks_by_owner(referee: Referee) -> dict[int, list[Task]]:
    tasks = referee.tasks
    found: dict[int, list[Task]] = {}
    for index in range(task_states.in_view(referee)):
        token = TOKENS[tasks.tokens[index]].replace("omega", "Ω")
        task = Task(card(tasks.cards[index]), token, task_states.state(referee, index))
        found.setdefault(tasks.owners[index], []).append(task)
    return found


def tasks_of(referee: Referee, owner: int) -> list[Task]:
    return _tasks_by_owner(referee).get(owner, [])


def roles_of(referee: Referee, seat: int) -> list[str]:
    holders = zip(ROLES, referee.roles, strict=True)
    return [say(f"boards.role_{role}") for role, holder in holders if holder == seat]


def _has_turn(referee: Referee, seat: int) -> bool:
    if referee.phase == PASSING:
        return referee.passed[seat] == NOT_PASSED
    is_anyones = referee.phase == NAMING and referee.mission.naming != NAMES_CHOSEN
    return seat == referee.turn and not is_anyones and referee.phase not in (OVER, REVEALING)


def _radio(referee: Referee, seat: int, ending: list[Done]) -> Radio | None:
    """A call stays on show until its card is played, and for good if it was false."""
    shown, position = referee.radios[seat]
    for (actor, verb, code, claimed), _, fault in ending:
        if fault and verb == actions.RADIO and actor == seat:
            return Radio(card(code), say(f"boards.position_{claimed}"))
        if fault and fault[:2] == ("false_claim", seat):
            return Radio(card(shown), say(f"boards.position_{position}"), is_false=True)
    on_air = shown and not referee.hands.is_played(shown)
    return Radio(card(shown), say(f"boards.position_{position}")) if on_air else None


def _shown(scene: Scene, seat: int, ending: list[Done]) -> dict[str, list[Face]]:
    passed, shown = scene.referee.passed, {}
    if passed and not telling.is_trick(scene.stage) and passed[seat] != NOT_PASSED:
        shown[say("boards.passes")] = [card(passed[seat])]
        if NOT_PASSED not in passed:
            shown[say("boards.gets")] = [
                card(passed[(seat - scene.referee.pass_step) % len(passed)])
            ]
    for (actor, verb, code, _), _, _ in ending:
        if code and (actor, verb) == (seat, actions.AUDIT):
            shown.setdefault(say("boards.audit"), []).append(card(code))
    return shown


def _face_down(referee: Referee) -> list[tuple[Face, Face | None]]:
    hands = referee.hands
    return [
        (card(beneath), None if hands.is_played(top) else card(top))
        for top, beneath in sorted(hands.beneath.items())
    ]


def _seats(
    scene: Scene, ending: list[Done], tasks: dict[int, list[Task]], names: Sequence[str]
) -> list[Seat]:
    referee: Referee = scene.referee
    setup, is_taken = referee.setup, scene.stage == telling.trick(referee.tricks)
    leader = referee.last_leader if is_taken else referee.leader
    trick = list(referee.last_trick if is_taken else referee.trick)
    # The referee leaves a card that proves a fault out of the trick, but it lies on the table.
    trick += [done.action[2] for done in ending if done.fault and done.action[1] == actions.PLAY]
    played = {(leader + place) % setup.seats: card(code) for place, code in enumerate(trick)}
    proofs = {seat: card(code) for (seat, _, code, _), _, fault in ending if fault and code}
    return [
        Seat(
            name=words.seat(setup, seat, names, opening=True),
            roles=roles_of(referee, seat),
            has_turn=_has_turn(referee, seat),
            played=played.get(seat),
            led=bool(trick) and seat == leader,
            won=is_taken and seat == referee.winners[-1],
            tricks=referee.winners.count(seat),
            tasks=tasks.get(seat, []),
            radio=_radio(referee, seat, ending),
            shown=_shown(scene, seat, ending),
            proof=proofs.get(seat),
            hand=_hand(tuple(referee.hands.held[seat])) if setup.hands else (),
            face_down=_face_down(referee) if seat == setup.jarvis else [],
        )
        for seat in range(setup.seats)
    ]


def _progress(scene: Scene) -> str:
    if telling.is_trick(scene.stage):
        return say("boards.trick_of", scene.stage.title, scene.referee.setup.total_tricks)
    return say("boards.before_tricks") if scene.stage == SET_UP else scene.stage.title


def _position(goals: list[str], names: Sequence[str], scene: Scene) -> Position:
    referee: Referee = scene.referee
    mission, tasks, outcome, ending = referee.mission, _tasks_by_owner(referee), "", []
    if referee.phase == OVER:
        outcome = words.outcome(referee, names) + f" {say('games.by_hand')}" * (
            not referee.is_refereed
        )
        ending = [done for done in scene.standing if done.fault or done.action[1] == actions.AUDIT]
    return Position(
        title=f"Mission {mission.number}{': ' * bool(mission.title)}{mission.title}",
        goals=goals + [say("boards.distress")] * referee.distress,
        progress=_progress(scene),
        result=referee.result,
        outcome=outcome,
        free_tasks=tasks.get(NOBODY, []),
        seats=_seats(scene, ending, tasks, names),
    )


def replay(body: bytes, names: Sequence[str] = ()) -> Replay:
    setup, log = attempt.decode(body)
    draw = partial(_position, briefing.explain(setup.mission), names)
    return telling.tell(NARRATOR.naming(names), attempt.Attempt(setup), actions.decode(log), draw)
