"""Sets up attempts on a virtual table, so that tests can start at the moment they are about."""

from crewtable.games.crew import game, players, records
from crewtable.link.sync import sync

# Seat 0 is commander. Seat 2 has no pink, and seat 3 has a lone green card.
HANDS = [
    ["P1", "P4", "P9", "B1", "B5", "G1", "G5", "Y1", "Y5", "R4"],
    ["P2", "P5", "P8", "B2", "B6", "G2", "G6", "Y2", "Y6", "R1"],
    ["B3", "B7", "B9", "G3", "G7", "G8", "G9", "Y3", "Y7", "R2"],
    ["P3", "P6", "P7", "B4", "B8", "G4", "Y4", "Y8", "Y9", "R3"],
]


def record(mission=1, tasks=("B9",), scanned=True, actions=(), **fields):
    deal = {"hands": HANDS} if scanned else {"commander": 0}
    made = {"mission": mission, "players": 4, "tasks": list(tasks), "actions": list(actions)}
    return made | deal | fields


def begin_scan(table, made=None):
    crew = players.Crew(table, records.read_setup(made or record()))
    crew.sit_down()
    crew.choose_mission()
    table.keys.right()
    return crew


def start(table, *arguments, **fields):
    """Deals, and acts out the record's actions. Returns the crew, to act further."""
    return act_out(table, record(*arguments, **fields))


def act_out(table, made):
    setup, steps = records.read_record(made)
    crew = players.seat_crew(table, setup)
    for step in steps:
        crew.act(step)
    crew.turn_up_tasks()
    table.wait(600)  # for the pads to be cleanly empty
    return crew


def first_trick(table, scanned=True):
    """Mission 1, ready for seat 0 to lead. Seat 0 has to win blue 9."""
    return start(table, scanned=scanned, actions=[[0, "take", "B9"]])


def trick(table, leader, cards):
    for offset, card in enumerate(cards.split()):
        assert table.seat((leader + offset) % 4).lay(card)
    table.gather()


def turn(table):
    table.settle()
    return [seat.number for seat in table.seats if seat.has_turn]


def filed(table, logbook):
    """Presses OK at a result, syncs, and returns the record that the table logged."""
    table.keys.right()
    with table.link() as link:
        return game.to_record(sync(link, logbook).added[-1].body)


def sign(card):
    """As the screen writes it."""
    return card.translate(str.maketrans("PBGYR", "□○△✕⇧"))
