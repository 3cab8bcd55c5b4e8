"""Seeded deals. They depend on the mission, the crew and the seed, and on nothing else."""

import time
from collections.abc import Iterator
from hashlib import sha256
from itertools import count, islice

from crewtable.errors import CrewtableError
from crewtable.games.crew.solver.search import OutOfTime, winning_line
from crewtable_core.games.crew import pack
from crewtable_core.games.crew.mission import Mission
from crewtable_core.games.crew.referee import Referee
from crewtable_core.games.crew.setup import Setup
from crewtable_core.tricks import cards
from crewtable_core.tricks.deal import NOBODY

MOST_DEALS = 500
SECONDS = 600.0
JARVIS_SEAT = 2


def _shuffled(deck: list[int], key: str) -> bytes:
    # Unlike `random.shuffle`, a hash gives the same order in every version of Python.
    return bytes(sorted(deck, key=lambda card: sha256(f"{key}/{card}".encode()).digest()))


def random_deals(
    mission: Mission, players: int, seed: int | str, *, hard: bool = False
) -> Iterator[Setup]:
    """Endless fair deals, winnable or not."""
    if not 2 <= players <= 5 or (hard and players != 3):
        raise CrewtableError("a crew has 2 to 5 players, and the hard variant has 3")
    for number in count():
        setup = Setup(mission, max(players, 3), JARVIS_SEAT if players == 2 else NOBODY, hard)
        key = f"{seed}/{mission.number}/{players}/{number}"
        deck = _shuffled(pack.playing_cards(hard), f"{key}/hands")
        # Any seat may get the odd card, unless JARVIS has to.
        first = JARVIS_SEAT if players == 2 else _shuffled(list(range(players)), f"{key}/seat")[0]
        for seat in range(setup.seats):
            hand = deck[(seat - first) % setup.seats :: setup.seats]
            setup.hands.append(hand if seat == setup.jarvis else bytes(sorted(hand)))
            if cards.TOP_TRUMP in hand:
                setup.commander = seat
        setup.tasks += _shuffled(pack.task_cards(hard), f"{key}/tasks")[: mission.task_count]
        if setup.commander != setup.jarvis:
            yield setup


def winnable_deal(
    mission: Mission, players: int, seed: int | str, *, hard: bool = False, seconds: float = SECONDS
) -> Setup:
    """The seed's first deal that can be won without a distress signal. Its draft is still open.

    No deal is passed over for being slow to solve: that would let the machine pick the deal.
    """
    deadline = time.monotonic() + seconds
    try:
        for setup in islice(random_deals(mission, players, seed, hard=hard), MOST_DEALS):
            if winning_line(Referee(setup), deadline) is not None:
                return setup
    except OutOfTime:
        raise CrewtableError(
            f"seed {seed} gave no winnable deal within {seconds:g} s; try another seed"
        ) from None
    raise CrewtableError(
        f"none of {MOST_DEALS} deals of mission {mission.number} can be won by this crew"
    )
