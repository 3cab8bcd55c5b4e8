"""Journal entries made from the test vectors."""

from functools import cache

from crewtable.games.crew import game
from crewtable_core import journal
from samples import records


@cache
def bodies():
    return [game.to_body(record) for record in records("wins")]


def entry(serial, record=None, campaign=0, nonce=0, started=0, **details):
    made = journal.Entry(1, campaign, serial, nonce, started)
    made.body = game.to_body(record) if record else bodies()[serial % len(bodies())]
    vars(made).update(details)
    return made.encode()


def entries(count, first=1, **details):
    return [entry(serial, **details) for serial in range(first, first + count)]


def stored(logbook):
    return [attempt.entry for attempt in logbook.attempts()]
