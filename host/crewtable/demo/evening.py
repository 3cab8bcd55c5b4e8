"""Four players and two missions. It stops at each moment worth a look, and says what happened."""

from collections.abc import Iterator
from typing import NamedTuple

from crewtable.games.crew import players, records
from crewtable.sim.table import VirtualTable

HANDS = [
    ["P1", "P4", "P9", "B1", "B5", "G1", "G5", "Y1", "Y5", "R4"],
    ["P2", "P5", "P8", "B2", "B6", "G2", "G6", "Y2", "Y6", "R1"],
    ["B3", "B7", "B9", "G3", "G7", "G8", "G9", "Y3", "Y7", "R2"],
    ["P3", "P6", "P7", "B4", "B8", "G4", "Y4", "Y8", "Y9", "R3"],
]
PAD_CLEARS_MS = 600


class Moment(NamedTuple):
    name: str
    caption: str


def _crew(table: VirtualTable, **record: object) -> players.Crew:
    crew = players.Crew(table, records.read_setup({"players": 4, **record}))
    crew.sit_down()
    crew.choose_mission()
    return crew


def _lay(table: VirtualTable, leader: int, cards: str) -> None:
    for offset, card in enumerate(cards.split()):
        table.seat((leader + offset) % len(HANDS)).lay(card)


def _scanned_mission(table: VirtualTable) -> Iterator[Moment]:
    crew = _crew(table, mission=2, hands=HANDS, tasks=["G9", "P9"])
    yield Moment("lobby", "Four players sit down. They win or lose together, and may not talk.")
    crew.deal()
    crew.turn_up_tasks()
    table.seat(0).tap("task P9")
    table.wait(PAD_CLEARS_MS)
    yield Moment(
        "draft",
        "Each passes their hand over their pad, and two task cards are turned up. Seat 1 takes"
        " Pink 9 (P9): they must win the trick that has that card in it.",
    )
    table.seat(1).tap("task G9")
    table.seat(0).press()
    table.seat(0).tap("P9")
    table.wait(PAD_CLEARS_MS)
    yield Moment(
        "radio",
        "Seat 2 takes Green 9. Everyone may show one card by radio: seat 1 presses their button"
        " and taps Pink 9. Their token light says that it is their highest pink.",
    )
    _lay(table, 0, "P9 G2")
    yield Moment(
        "refusal",
        "Seat 1 leads Pink 9. Seat 2 lays Green 2, though they hold pink. The table refuses it:"
        " their lights blink, the piezo buzzes, and it is still their turn.",
    )
    table.seat(1).lift("G2")
    table.wait(PAD_CLEARS_MS)
    _lay(table, 1, "P2 G3 P3")
    table.gather()
    yield Moment("trick", "They take it back and play Pink 2. Pink 9 wins: the first task is done.")
    for leader, cards in ((0, "G1 G6 G7 G4"), (2, "Y3 Y4 Y1 Y6"), (1, "B6 B3 B4 B1")):
        _lay(table, leader, cards)
        table.gather()
    for leader, cards in ((1, "G2 G8 Y8 G5"), (2, "G9 Y9 Y5 R1")):
        _lay(table, leader, cards)
        table.gather()
    yield Moment("won", "Five tricks on, seat 2 trumps Green 9 with a rocket. The mission is won.")
    table.keys.right()


def _unscanned_mission(table: VirtualTable) -> Iterator[Moment]:
    crew = _crew(table, mission=3, commander=0, tasks=["Y7", "B2"])
    crew.deal()
    crew.turn_up_tasks()
    table.seat(0).tap("task B2")
    table.seat(1).tap("task Y7")
    _lay(table, 0, "P9 G2 G3 P3")
    table.gather()
    _lay(table, 0, "P4 P8")
    yield Moment(
        "fault",
        "Next time they just shuffle and deal, so the table knows no hands. Seat 2 makes the same"
        " mistake, and is caught as soon as they show a pink card.",
    )
    table.gather()
    table.keys.right()


def evening(table: VirtualTable) -> Iterator[Moment]:
    for mission in (_scanned_mission, _unscanned_mission):
        for moment in mission(table):
            table.settle()
            yield moment
