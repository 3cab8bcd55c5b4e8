"""The Crew, as crewtable.games.Game asks for it."""

import struct
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import starmap
from pathlib import Path

from crewtable.games import Card, Malformed, Record, Score, Step, Summary, Verdict
from crewtable.games.crew import records, words
from crewtable.games.interface import Outcome, Terms
from crewtable_core.games.crew import attempt, campaign, pack
from crewtable_core.games.crew.referee import Referee
from crewtable_core.tricks import actions, cards

MICROPYTHON_SCRIPT = Path(__file__).with_name("judge_script.py")
TERMS = Terms("mission", "missions", "distress", "distress signal")


def task_name(task: int) -> str:
    return f"task {cards.name(task)}"


CARDS = [
    Card(card, cards.name(card), words.card(card), "playing")
    for card in pack.playing_cards(hard=False)
] + [
    Card(task | pack.TASK_CARD, task_name(task), f"task {words.card(task)}", "tasks", True)
    for task in pack.task_cards(hard=False)
]


def _verdict(result: str, tricks: int, refusals: list[str | None]) -> Verdict:
    refused = [[index, refusal] for index, refusal in enumerate(refusals) if refusal]
    verdict = {"result": result, "tricks": tricks, "refused": refused}
    if result == "fault":
        verdict["fault"] = len(refusals) - 1 - refusals[::-1].index(None)
    return verdict


def _replay(parsed: records.Parsed) -> tuple[Referee, list[str | None]]:
    setup, steps = parsed
    referee = Referee(setup)
    try:
        # Only an undo needs the lists that an Attempt keeps, and they double the time.
        return referee, list(starmap(referee.act, steps))
    except KeyError:
        played = attempt.Attempt(setup)
        refusals = [played.act(*step) for step in steps]
        return played.referee, refusals


def judge(record: Record) -> Verdict:
    referee, refusals = _replay(records.read_record(record))
    return _verdict(referee.result, referee.tricks, refusals)


def _in_words(referee: Referee, verified: bool) -> str:
    proof = "" if referee.result == "open" else " Verified." if verified else " Not verified."
    return words.outcome(referee) + proof


def judge_in_words(record: Record) -> tuple[Verdict, str]:
    referee, refusals = _replay(records.read_record(record))
    verdict = _verdict(referee.result, referee.tricks, refusals)
    return verdict, _in_words(referee, referee.is_verified())


def read_script_line(line: str) -> Verdict:
    *refusals, result, tricks = line.split()
    return _verdict(result, int(tricks), [None if word == "None" else word for word in refusals])


def to_body(record: Record) -> bytes:
    setup, steps = records.read_record(record)
    log = bytearray()
    for seat, verb, first, second in steps:
        actions.append(log, seat, verb, first, second)
    return attempt.encode(setup, log, setup.hands)


@contextmanager
def _decoded(body: bytes) -> Iterator[records.Parsed]:
    """The core trusts its bytes, so whatever it trips over in them is their fault."""
    try:
        setup, log = attempt.decode(body)
        yield records.Parsed(setup, list(actions.decode(log)))
    except (ArithmeticError, LookupError, ValueError, struct.error) as error:
        raise Malformed("not an attempt at The Crew") from error


def to_record(body: bytes) -> Record:
    with _decoded(body) as parsed:
        return records.write_record(*parsed)


def summarise(body: bytes) -> Summary:
    with _decoded(body) as parsed:
        records.write_record(*parsed)  # the logbook takes in only what it can export
        referee, _ = _replay(parsed)
        verified = referee.is_verified()
        return Summary(
            level=referee.mission.number,
            players=records.players(parsed.setup),
            result=referee.result,
            rounds=referee.tricks,
            verified=verified,
            aided=referee.distress,
            text=_in_words(referee, verified),
        )


def story(body: bytes) -> list[Step]:
    from crewtable.games.crew.story import tell

    with _decoded(body) as parsed:
        return list(tell(*parsed))


def scores(outcomes: Iterable[Outcome]) -> list[Score]:
    noted = campaign.Campaign()
    for mission, result, distress in outcomes:
        if result != "open":
            noted.note(mission, result, distress)
    return [_score(noted, mission) for mission in noted.missions()]


def _score(noted: campaign.Campaign, mission: int) -> Score:
    marks = noted.marks(mission)
    state = "won" if marks & campaign.WON else "abandoned" if marks & campaign.ABANDONED else "open"
    distress = bool(marks & campaign.DISTRESS)
    return Score(mission, noted.attempts(mission), distress, noted.score(mission), state)
