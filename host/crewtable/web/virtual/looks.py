"""What the visitor sees of the virtual table, and the moves that are open to them."""

import re
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from crewtable import games
from crewtable.games.crew import board, tactics
from crewtable.games.crew.company import Company
from crewtable.games.crew.game import task_name
from crewtable.games.crew.missions import CARDS
from crewtable.games.faces import FACE_DOWN, Face
from crewtable.sim.paced import PacedTable
from crewtable.sim.parts.ws2812 import Rgb
from crewtable.sim.people import Place
from crewtable.web.channel import Parts
from crewtable.web.html import render, render_parts
from crewtable_core.tricks import phases
from crewtable_core.tricks.deal import NOBODY

LIT_RUNS = re.compile(b"\x01+")


class Seat(NamedTuple):
    number: int
    who: str
    leds: dict[str, str | None]
    pad: list[Face]
    tasks: list[board.Task]


@cache
def card_box() -> dict[str, dict[str, str]]:
    """By game, the names and words of the cards that have no dealer here."""
    return {
        name: {card.name: card.words for card in games.adapter(number).CARDS}
        for name, number in games.NUMBERS.items()
        if name != "crew" and games.adapter(number).CARDS
    }


def _hands(company: Company) -> dict[int, list[Face]]:
    """The visitor's own, and no other."""
    return {seat: list(map(board.card, hand)) for seat, hand in company.visitors_hands().items()}


def moves(company: Company) -> dict[str, Callable[[], object]]:
    table, keys = company.table, company.table.keys
    offered: dict[str, Callable[[], object]] = {"restart": table.restart}
    offered |= {f"key {key.__name__}": key for key in (keys.left, keys.middle, keys.right)}
    for seat in table.seats:
        offered[f"press {seat.number + 1}"] = seat.press
        offered[f"hold {seat.number + 1}"] = seat.hold
    for number, hand in _hands(company).items():
        offered |= {f"lay {card.name}": partial(company.lay, number, card.name) for card in hand}
    if company.judge and (drafting := company.drafting_seat()) is not None:
        for task in board.tasks_of(company.judge, NOBODY):
            name = task_name(CARDS[task.card.name])
            offered[f"take {task.card.name}"] = partial(company.place(drafting).tap, name)
    pads = {"centre": table.centre} | {str(seat.number + 1): seat.place for seat in table.seats}
    for names in card_box().values():
        for pad, place in pads.items():
            offered |= {f"show {pad} {n}": partial(company.show, place, n) for n in names}
    return offered


def _prompt(company: Company) -> str:
    judge = company.judge
    if not judge:
        return "The keys under the screen run the table. For The Crew, Start deals the cards."
    if judge.phase == phases.OVER:
        result = "Won!" if judge.result == "won" else "That attempt is over."
        return f"{result} Press OK under the screen to put it in the logbook."
    awaited = tactics.awaited(judge)
    own = [seat for seat in awaited if company.is_visitors(seat)]
    if not own:
        return f"Waiting for seat {awaited[0] + 1}…" if awaited else "Turning up the tasks…"
    if judge.phase == phases.PLAYING:
        task = f"{'play' if judge.trick else 'lead'} a card. The table refuses a wrong one"
    elif judge.phase == phases.PASSING:
        task = "pick the card that leaves your hand"
    elif company.drafting_seat() is None:
        task = "press the button of the seat that the screen asks for"
    else:
        task = "pick a task"
    return f"Your turn{f', seat {own[0] + 1}' * (company.wish.seating == 'all')}: {task}."


def _colour(rgb: Rgb) -> str | None:
    """An LED's hue at full strength, since even a dim one looks bright."""
    return "#" + bytes(255 * part // max(rgb) for part in rgb).hex() if any(rgb) else None


def _card(name: str | None) -> Face:
    if name in CARDS:
        return board.card(CARDS[name])
    boxed = (Face(name, box[name]) for box in card_box().values() if name and name in box)
    return next(boxed, FACE_DOWN)


def _pad(table: PacedTable, place: Place) -> list[Face]:
    return list(map(_card, table.lying_on(place)))


def _who(company: Company, number: int) -> str:
    if not (judge := company.judge):
        return ""
    if number >= judge.setup.seats:
        return "free"
    if number == judge.setup.jarvis:
        return "JARVIS"
    return "you" if company.is_visitors(number) else "auto"


def _seat(company: Company, number: int) -> Seat:
    table, judge = company.table, company.judge
    return Seat(
        number + 1,
        _who(company, number),
        {role: _colour(rgb) for role, rgb in table.board.leds.seat(number).items()},
        _pad(table, table.seat(number).place),
        board.tasks_of(judge, number) if judge else [],
    )


def screen_parts(table: PacedTable) -> Parts:
    path = "".join(
        f"M{run.start()} {y}h{len(run[0])}"
        for y, row in enumerate(table.board.oled.pixels())
        for run in LIT_RUNS.finditer(row)
    )
    return render_parts("screen-parts.html", path=path, rows=table.screen.glance())


def table_parts(company: Company) -> Parts:
    table, judge = company.table, company.judge
    seats = [_seat(company, seat.number) for seat in table.seats]
    centre = _pad(table, table.centre)
    laid = {*centre, *(card for seat in seats for card in seat.pad)}
    hands = {seat + 1: [c for c in hand if c not in laid] for seat, hand in _hands(company).items()}
    parts = {f"seat{seat.number}": render("seat.html", seat=seat) for seat in seats}
    return parts | render_parts(
        "table-parts.html",
        centre=centre,
        hands=hands,
        turn=judge.turn + 1 if judge else None,
        free_tasks=board.tasks_of(judge, NOBODY) if judge else [],
        may_draft=company.drafting_seat() is not None,
        prompt=_prompt(company),
    )
