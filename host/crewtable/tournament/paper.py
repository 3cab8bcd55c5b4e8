"""Crews that play from printed sheets, and their results."""

import re
from typing import get_args

from crewtable.errors import CrewtableError
from crewtable.games import shown
from crewtable.tournament import rulings, wording
from crewtable.tournament.event import Event
from crewtable.tournament.ledger import short_id
from crewtable.tournament.notes import MOST_MINUTES, Deal, Outcome, PaperResult
from crewtable.tournament.rulings import Saved
from crewtable.tournament.scorecard import Scorecard

OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)
ROUNDING_S = 60  # by which a time that was taken by hand may pass the limit
REASON = "It plays from printed sheets."


def read_time(text: str) -> int:
    """Seconds, from minutes such as 7 or 7:30."""
    match = re.fullmatch(r"\s*([0-9]{1,4})(?::([0-5][0-9]))?\s*", text)
    seconds = 60 * int(match[1]) + int(match[2] or 0) if match else 0
    if not 0 < seconds <= 60 * MOST_MINUTES:
        raise CrewtableError(
            f"A time is minutes, such as 7 or 7:30, above 0 and up to {MOST_MINUTES}, not"
            f" {shown(text)}."
        )
    return seconds


def put_on_paper(event: Event, crew: str) -> Saved:
    """Loading then passes the crew over, since it may be deals ahead of its entered results."""
    return rulings.add_ruling(event, "paper", REASON, crew)


def awaited(card: Scorecard) -> list[Deal]:
    """The deals for which a result can be entered."""
    goes_on = card.next and not card.is_out_of_time
    return [*card.gaps, *([card.next] if card.next and goes_on else [])]


def is_at_a_box(card: Scorecard) -> bool:
    """Whether its box is expected to bring its next result."""
    return bool(card.box) and not card.is_on_paper and not card.event.closed_at


def later_deals(card: Scorecard) -> list[Deal]:
    """Those that it may have played too early, in another crew's name at a shared box."""
    return card.event.order[card.reached + 1 :] if is_at_a_box(card) and not card.is_done else []


def _check_time(card: Scorecard, outcome: Outcome, seconds: int | None) -> None:
    left = card.event.time_limit - card.recorded_seconds
    if card.event.time_limit and outcome == "won" and (seconds or 0) > left + ROUNDING_S:
        raise CrewtableError(
            f"{card.crew.name} had {wording.duration(max(0, left))} left, and a box would have"
            " ended the attempt then. Enter it as lost, or rule a score."
        )


def _check(card: Scorecard, deal: Deal, beside_box: bool) -> None:
    name = card.crew.name
    if card.withdrawal:
        raise CrewtableError(f"{name} is withdrawn. Reinstate it first.")
    if known := card.results.get(deal):
        source = known.source
        fix = f"void {short_id(source)}" if isinstance(source, PaperResult) else "strike it"
        raise CrewtableError(
            f"{name} has a result for {deal} already: {wording.outcome(known)}. If that is wrong,"
            f" {fix} first."
        )
    deals = awaited(card)
    if deal not in deals and not (beside_box and deal in later_deals(card)):
        if not deals:
            raise CrewtableError(f"{name} has no deal left: {card.state}.")
        raise CrewtableError(
            f"{name} is not at deal {deal}. Results go in in the order of play, and it awaits"
            f" {' or '.join(map(str, deals))}."
        )
    if deal == card.next and is_at_a_box(card) and not beside_box:
        raise CrewtableError(
            f"{name} plays at box {card.box}, which brings its results. If it played {deal}"
            " elsewhere, enter the result with --beside-box."
        )


def enter_result(
    event: Event,
    crew: str,
    deal: Deal,
    outcome: Outcome,
    *,
    distress: bool = False,
    seconds: int | None = None,
    beside_box: bool = False,
) -> Saved:
    event.require_deal(deal)
    if outcome not in OUTCOMES:
        raise CrewtableError(f"A result is one of: {', '.join(OUTCOMES)}.")
    with event.changing() as now:
        card = Scorecard(now, now.crew(crew))
        draft = PaperResult(
            event=now.id,
            crew=card.crew.key,
            players=card.crew.players,
            deal=deal,
            outcome=outcome,
            distress=distress,
            seconds=seconds,
        )
        if twin := now.ledger.twin(draft):
            return rulings.repeated(now, twin)
        _check(card, deal, beside_box)
        _check_time(card, outcome, seconds)
        return rulings.save(now, now.ledger.numbered(draft))
