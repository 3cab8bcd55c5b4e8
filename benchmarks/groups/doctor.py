"""The doctor's own checks, and the time from laying a card until enrolment asks for the next.

Modelled: virtual time at 115,200 baud on MicroPython, with interpreter time.
"""

from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from crewtable.decks.enrolling import enrol
from crewtable.decks.model import Deck
from crewtable.doctor.examination import examine
from crewtable.profile import load_profile
from crewtable.sim.table import VirtualTable
from crewtable_core import crew

CARDS = 20


def _next_card_ms(table: VirtualTable) -> float:
    deck, asked_ms = Deck("crew", crew.GAME, {}), []
    with table.link() as link:
        for event in enrol(link, {}, deck, deck.cards[:CARDS]):
            if event.kind == "asked":
                asked_ms.append(table.now_ms)
                table.gather()
                table.centre.put(event.card.name)
    return median(later - earlier for earlier, later in pairwise(asked_ms))


def measure() -> Iterator[tuple[str, float]]:
    for name in ("box", "table"):
        profile = load_profile(name)
        with VirtualTable(
            profile, "micropython", enrolled=False, seed=1, interpreter_time=True
        ) as table:
            yield f"{name}_enrol_next_card_ms", _next_card_ms(table)
            table.gather()
            started_ms = table.now_ms
            with examine(table.esp32.serial(), name) as exam:
                list(exam.findings(None))
            yield f"{name}_quick_s", (table.now_ms - started_ms) / 1000
