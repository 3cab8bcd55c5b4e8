"""`doctor`, `enroll` and `decks`, modelled on MicroPython with interpreter time.

The figures named `command` are real time instead: a whole process, over a pty.
"""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.commands import command_seconds
from benchmarks.modelled import crewtable_s
from crewtable.decks import sheet
from crewtable.decks.enrolling import enrol
from crewtable.decks.model import Deck
from crewtable.profile import load_profile
from crewtable.sim.esp32 import PortServer
from crewtable.sim.table import VirtualTable
from crewtable_core import deck
from crewtable_core.games import crew

Figures = Iterator[tuple[str, float]]


def _table(profile: str) -> VirtualTable:
    wiring = load_profile(profile)
    return VirtualTable(wiring, "micropython", enrolled=False, seed=1, interpreter_time=True)


def _next_card_ms(table: VirtualTable) -> float:
    """From laying a card until the next is asked for."""
    new, asked_ms = Deck("crew", crew.GAME, {}), []
    with table.link() as link:
        for event in enrol(link, {}, new, [card for card in new.cards if not card.optional]):
            if event.kind == "asked":
                asked_ms.append(table.now_ms)
                table.gather()
                table.centre.put(event.card.name)
    table.gather()
    return median(later - earlier for earlier, later in pairwise(asked_ms))


def _full_deck(name: str) -> Deck:
    chance, cards = Random(name), Deck(name, crew.GAME, {}).cards
    keys = {card.code: deck.tag_key(b"\4" + chance.randbytes(6)) for card in cards}
    return Deck(name, crew.GAME, keys)


def _decks(names: list[str], size: str) -> Figures:
    with _table("box") as table, TemporaryDirectory() as folder:
        file = Path(folder, "decks.csv")
        file.write_text(sheet.to_csv(map(_full_deck, names)), encoding="utf-8")
        yield f"decks_load{size}_s", crewtable_s(table, "decks", "load", file)
        yield f"decks_export{size}_s", crewtable_s(table, "decks", "export")
        crewtable_s(table, "decks", "remove", "crew", "--yes")
        yield f"box_enrol_next_card{size}_ms", _next_card_ms(table)


def measure() -> Figures:
    yield from _decks(["crew"], "")
    yield from _decks(["crew", "b", "c", "d"], "_4x")
    with _table("box") as table:
        yield "box_quick_s", crewtable_s(table, "doctor", "--quick")
    with _table("table") as table:
        yield "table_enrol_next_card_ms", _next_card_ms(table)
        yield "table_quick_s", crewtable_s(table, "doctor", "--quick")
    with VirtualTable(load_profile("box"), seed=1) as table, PortServer(table.esp32) as server:
        port = "--port", server.start().port
        yield "decks_command_ms", 1000 * command_seconds("decks", *port)
        yield "box_quick_command_s", command_seconds("doctor", "--quick", *port, runs=1)
