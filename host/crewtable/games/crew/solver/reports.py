"""The solver's findings as JSON and in words."""

import time
from collections.abc import Iterator, Sequence
from typing import Any

from crewtable import games
from crewtable.games import Malformed, Record
from crewtable.games.crew import records, words
from crewtable.games.crew.game import task_name
from crewtable.games.crew.records import Action, write_action
from crewtable.games.crew.solver.analysis import PostMortem, post_mortem, solve
from crewtable.games.crew.solver.history import History, Unsolvable
from crewtable.games.crew.story import NARRATOR
from crewtable.games.interface import Mark, Report
from crewtable.games.record_files import Line
from crewtable.language import say
from crewtable_core.games import crew
from crewtable_core.games.crew import verbs
from crewtable_core.games.crew.preparation import ASSIGNING, NAMING
from crewtable_core.games.crew.setup import Setup
from crewtable_core.tricks import actions, cards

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
        return Report({"unknown": unknown}, [say("solver.unknown", unknown)])
    if not mistake:
        return Report({"lost_at": None}, [say("solver.never"), say("solver.no_distress")])
    data = {
        "lost_at": mistake.lost_at,
        "instead": write_action(mistake.instead, setup),
        "line_instead": _written(setup, mistake.line),
    }
    when = "lost_in_trick" if mistake.action[1] == actions.PLAY else "lost_by_step"
    if mistake.action[1] == actions.PASS and mistake.trick > 1:
        when = "lost_by_luck"
    narrator = NARRATOR.naming(names)
    marks = [
        Mark(kind, action[0], narrator.deed(setup, action), _card_of(action))
        for kind, action in (("lost", mistake.action), ("better", mistake.instead))
    ]
    lines = [
        say(f"solver.{when}", trick=mistake.trick, action=narrator.action(setup, mistake.action)),
        say("solver.instead", action=narrator.action(setup, mistake.instead)),
        say("solver.open_hands"),
    ]
    if mistake.picks_draw:
        return Report(data | {"picks_draw": True}, [*lines, say("solver.picks_draw")], marks)
    return Report(data, lines, marks)


def _solved(record: Record, seconds: float, handover: bool) -> Report:
    if games.number_of(record) != crew.GAME:
        raise Unsolvable("only The Crew can be solved")
    setup, steps = records.read_record(record)
    started = time.monotonic()
    answer = solve(setup, steps, seconds=seconds, handover=handover)
    data: dict[str, Any] = {"winnable": answer.winnable, "line": _written(setup, answer.line)}
    if answer.winnable is None:
        reason = say("solver.out_of_time")
        return Report(data | {"unknown": reason}, [f"unknown: {reason}."])
    if answer.winnable:
        verdict = "can be won with open hands." if answer.line else "is won."
        text = [verdict, *_line_in_words(setup, steps, answer.line)]
        if answer.picks_draw:
            return Report(data | {"picks_draw": True}, [*text, say("solver.picks_draw")])
        return Report(data, text)
    verdict, position = "cannot be won.", History(setup, steps).last
    may_signal = position.phase in (NAMING, ASSIGNING) or position.may_signal_distress()
    text = [verdict, say("solver.no_distress")] if may_signal else [verdict]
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
