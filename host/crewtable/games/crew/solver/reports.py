"""The solver's findings as JSON and in words."""

import time
from collections.abc import Iterator, Sequence
from typing import Any

from crewtable import games
from crewtable.games import Malformed, Record
from crewtable.games.crew import records, words
from crewtable.games.crew.game import task_name
from crewtable.games.crew.records import Action, write_action
from crewtable.games.crew.solver.analysis import OUT_OF_TIME, PostMortem, post_mortem, solve
from crewtable.games.crew.solver.history import History, Unsolvable
from crewtable.games.crew.story import NARRATOR
from crewtable.games.interface import Mark, Report
from crewtable.games.record_files import Line
from crewtable_core.games import crew
from crewtable_core.games.crew import verbs
from crewtable_core.games.crew.preparation import ASSIGNING, NAMING
from crewtable_core.games.crew.setup import Setup
from crewtable_core.tricks import actions, cards

OPEN_HANDS = "This assumes open hands: the crew could not see all that the solver sees."
PICKS_DRAW = "The solver picked the cards of the blind draw, so this win also takes luck."
NO_DISTRESS = "The solver sends no distress signal of its own; one might bring a win."
HANDOVER_UNTRIED = "The tasks were left as assigned; --handover lets the solver hand one over."
WITH_A_CARD = actions.PLAY, actions.PASS, actions.RADIO
WITH_A_TASK = verbs.TAKE, verbs.GIVE, verbs.HANDOVER, verbs.SWAP, verbs.MOVE


def _written(setup: Setup, line: Sequence[Action]) -> list[list[Any]]:
    return [write_action(action, setup) for action in line]


def _line_in_words(setup: Setup, steps: Sequence[Action], line: Sequence[Action]) -> Iterator[str]:
    referee, laid = History(setup, steps).last, []
    for action in line:
        seat, verb, card, _ = action
        referee.act(*action)
        if verb != actions.PLAY:
            yield f"{NARRATOR.action(setup, action, opening=True)}."
            continue
        laid.append(f"{words.seat(setup, seat)} {cards.name(card)}")
        if not referee.trick:
            yield f"Trick {referee.tricks}: {', '.join(laid)}."
            laid = []


def _card_of(action: Action) -> str:
    _, verb, card, _ = action
    if verb in WITH_A_TASK:
        return task_name(card)
    return cards.name(card) if card and verb in WITH_A_CARD else ""


def for_finding(setup: Setup, finding: PostMortem, names: Sequence[str] = ()) -> Report:
    mistake, unknown = finding
    if unknown:
        return Report(
            {"unknown": unknown}, [f"The solver cannot tell which step lost the win: {unknown}."]
        )
    if not mistake:
        text = "Nobody is to blame: even with open hands, there was no win at any point."
        return Report({"lost_at": None}, [text, NO_DISTRESS])
    data = {
        "lost_at": mistake.lost_at,
        "instead": write_action(mistake.instead, setup),
        "line_instead": _written(setup, mistake.line),
    }
    when = f"in trick {mistake.trick}" if mistake.action[1] == actions.PLAY else "with this step"
    if mistake.action[1] == actions.PASS and mistake.trick > 1:
        when = "by bad luck in the blind draw"
    narrator = NARRATOR.naming(names)
    marks = [
        Mark(kind, action[0], narrator.deed(setup, action), _card_of(action))
        for kind, action in (("lost", mistake.action), ("better", mistake.instead))
    ]
    lines = [
        f"The win was lost {when}: {narrator.action(setup, mistake.action)}.",
        f"This would have kept it: {narrator.action(setup, mistake.instead)}.",
        OPEN_HANDS,
    ]
    if mistake.picks_draw:
        return Report(data | {"picks_draw": True}, [*lines, PICKS_DRAW], marks)
    return Report(data, lines, marks)


def _solved(record: Record, seconds: float, handover: bool) -> Report:
    if games.number_of(record) != crew.GAME:
        raise Unsolvable("only The Crew can be solved")
    setup, steps = records.read_record(record)
    started = time.monotonic()
    answer = solve(setup, steps, seconds=seconds, handover=handover)
    data: dict[str, Any] = {"winnable": answer.winnable, "line": _written(setup, answer.line)}
    if answer.winnable is None:
        return Report(data | {"unknown": OUT_OF_TIME}, [f"unknown: {OUT_OF_TIME}."])
    if answer.winnable:
        verdict = "can be won with open hands." if answer.line else "is won."
        text = [verdict, *_line_in_words(setup, steps, answer.line)]
        if answer.picks_draw:
            return Report(data | {"picks_draw": True}, [*text, PICKS_DRAW])
        return Report(data, text)
    verdict, position = "cannot be won.", History(setup, steps).last
    may_signal = position.phase in (NAMING, ASSIGNING) or position.may_signal_distress()
    text = [verdict, NO_DISTRESS] if may_signal else [verdict]
    if answer.handover_untried:
        return Report(data | {"handover_untried": True}, [*text, HANDOVER_UNTRIED])
    played = any(verb == actions.PLAY for _, verb, _, _ in steps)
    remaining = seconds - (time.monotonic() - started)
    if played and (finding := post_mortem(setup, steps, seconds=remaining)):
        found = for_finding(setup, finding)
        return Report(data | found.data, [verdict, *found.text])
    return Report(data, text)


def for_line(line: Line, seconds: float, handover: bool) -> Report:
    """What `crewtable solve` says about one line of a file."""
    record: Record = {}
    try:
        record = line.record()
        data, (verdict, *details), _ = _solved(record, seconds, handover)
    except (Malformed, Unsolvable) as error:
        cause = line.blame(Malformed(str(error)))
        data = {"winnable": None, "line": [], "result": "invalid", "error": cause}
        verdict, details = f"invalid, {error if record.get('id') is None else cause}", []
    name = f"line {line.number}" if record.get("id") is None else record["id"]
    text = [f"{name}: {verdict}", *(f"  {detail}" for detail in details)]
    return Report({"id": record.get("id"), **data}, text)
