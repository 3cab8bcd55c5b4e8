"""An event's facts in plain words, the same for the terminal, the pages and paper."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime

from crewtable.tournament.event import Event
from crewtable.tournament.ledger import SHORT_ID
from crewtable.tournament.names import counted
from crewtable.tournament.notes import Decision, PaperResult, Ruling
from crewtable.tournament.results import Result, from_paper
from crewtable.tournament.scorecard import MissionScore, Scorecard

NO_RESULTS = "No result has arrived yet."
LEGEND = (
    "Lower is better. (10): not won, or not yet. P: played on paper. R: set by a ruling."
    " Ruled: points added. A time with + leaves some play out, and wins no tie."
)
OVERALL = "All crews are ranked by the same total, whatever their size."


def duration(seconds: int) -> str:
    return f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"


def clock(at: float | None) -> str:
    return datetime.fromtimestamp(at).strftime("%Y-%m-%d %H:%M") if at else "never"


def playing_time(card: Scorecard) -> str:
    if card.is_timed:
        return duration(card.seconds)
    return duration(card.seconds) + "+" if card.seconds else "-"


def conditions(event: Event) -> str:
    rules = event.rules
    parts = [f"Missions {', '.join(map(str, rules.missions))}"]
    parts.append(f"{counted(rules.attempts, 'attempt')} each")
    parts.append(f"{rules.minutes} minutes of play" if rules.minutes else "no time limit")
    parts.append("undo allowed" if rules.undo else "no undo")
    return "; ".join(parts + ["hard variant for three"] * rules.hard) + "."


def sizes(players: Iterable[int]) -> str:
    counts = sorted(Counter(players).items())
    return ", ".join(f"{counted(count, 'crew')} of {size}" for size, count in counts)


def about_closing(event: Event, cards: Iterable[Scorecard]) -> str:
    """What to tell the director before asking whether to close."""
    in_play = sum(not card.is_done for card in cards)
    doubt = f" Crews that are not done, as far as their boxes are synced: {in_play}."
    return f"Closing ends {event.name} and opens every deal, for good." + doubt * bool(in_play)


def mission_cell(score: MissionScore) -> str:
    if score.ruling:
        return f"{score.score}R"
    return (str(score.score) if score.won else f"({score.score})") + "P" * score.on_paper


def outcome(result: Result) -> str:
    marks = " SOS" * result.distress + " on paper" * result.is_on_paper
    return result.result.replace("_", " ") + marks


def decision(event: Event, made: Decision) -> str:
    if isinstance(made, PaperResult):
        time = "" if made.seconds is None else f" in {duration(made.seconds)}"
        return f"Deal {made.deal} {outcome(from_paper(made))}{time}"
    if made.action == "strike":
        return f"Result of {made.mission}/{made.value} struck"
    if made.action == "void":
        target = event.ledger.all.get(made.target)
        is_plain = target and not (isinstance(target, Ruling) and target.action == "void")
        said = f" ({decision(event, target)})" if target and is_plain else ""
        return f"Voided {made.target[:SHORT_ID]}{said}"
    return {
        "note": "Noted",
        "points": f"Total {made.value:+}",
        "score": f"Score {made.value}",
        "paper": "On paper",
        "withdraw": "Withdrawn",
        "reinstate": "Reinstated",
        "close": "Event closed",
    }[made.action] + (f", mission {made.mission}" if made.mission else "")


def heading(event: Event, made: Decision) -> str:
    whom = event.crews[made.crew].name if made.crew else event.name
    return f"{whom}: {decision(event, made)}"


def effects(made: Decision, before: Scorecard, after: Scorecard) -> list[str]:
    """What a decision did, so that a slip shows at once."""
    told = [f"{heading(after.event, made)}. Its total is {after.total}."]
    was_open, is_open = (
        {(flag.deal, flag.kind): flag for flag in card.flags if not flag.settled}
        for card in (before, after)
    )
    if isinstance(made, Ruling) and made.action == "score":
        old = next(score for score in before.missions if score.mission == made.mission)
        if old.ruling:
            told.append(f"It replaces the ruled score of {old.score}.")
        elif old.is_over:
            told.append(f"It overrides the score of {old.score} that the crew has played.")
        elif not after.is_done and after.next and old.mission not in _behind(after):
            told.append(f"The crew has not finished mission {old.mission} yet.")
    if settled := [f"{kind} {deal}" for deal, kind in was_open if (deal, kind) not in is_open]:
        told.append(f"That settles: {', '.join(settled)}.")
    for key, flag in is_open.items():
        if key not in was_open or (isinstance(made, Ruling) and flag.deal.mission == made.mission):
            told.append(f"Open flag on {flag.deal}: {flag.text}")
    if (before.state, before.next) != (after.state, after.next) and not after.withdrawal:
        told.append(_progress(after))
    if after.is_box_outdated:
        told.append(f"Sync box {after.box} before the crew plays on.")
    return told


def _behind(card: Scorecard) -> set[int]:
    order = card.event.order
    return {deal.mission for deal in order} - {deal.mission for deal in order[card.reached :]}


def _progress(card: Scorecard) -> str:
    if card.is_done:
        return f"It is now {card.state}."
    where = {"waiting": "once it has a box", "playing": f"at box {card.box}"}
    return f"Its next deal is {card.next}, {where.get(card.state, card.state)}."
