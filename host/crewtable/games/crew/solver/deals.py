"""Seeded deals. They depend on the mission, the crew and the seed, and on nothing else."""

import time
from collections.abc import Iterator
from hashlib import sha256
from itertools import count, islice

from crewtable.errors import CrewtableError
from crewtable.games.crew.missions import WINNING_KINDS
from crewtable.games.crew.solver.search import OutOfTime, winning_line
from crewtable_core.games.crew import pack
from crewtable_core.games.crew.goals import includes
from crewtable_core.games.crew.mission import ANYONE, COMMANDER, Mission
from crewtable_core.games.crew.referee import Referee
from crewtable_core.games.crew.setup import Setup
from crewtable_core.tricks import cards
from crewtable_core.tricks.deal import NOBODY

MOST_DEALS = 500  # for the solver
MOST_SHUFFLES = 20_000  # to find them among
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
        tasks = _shuffled(pack.task_cards(hard), f"{key}/tasks")
        for _ in range(setup.mission.task_count):
            setup.tasks.append(next(filter(setup.allows, tasks)))
        if setup.commander != setup.jarvis:
            yield setup


def _has_the_winning_cards(setup: Setup) -> bool:
    """Whether a player who has to win with given cards can hold them. In most deals, none can."""
    drawn = bool(setup.mission.draw_after_trick)  # which may bring one more
    for kind, who, card_set, wanted in setup.mission.goals:
        if kind in WINNING_KINDS and who != ANYONE:
            held = [sum(includes(card_set, card) for card in hand) for hand in setup.hands]
            most = held[setup.commander] if who == COMMANDER else max(held)
            if most + drawn < (wanted or sum(held)):
                return False
    return True


def winnable_deal(
    mission: Mission, players: int, seed: int | str, *, hard: bool = False, seconds: float = SECONDS
) -> Setup:
    """The seed's first deal that can be won without a distress signal. Its draft is still open.

    No deal is passed over for being slow to solve: that would let the machine pick the deal.
    """
    deadline = time.monotonic() + seconds
    shuffled = islice(random_deals(mission, players, seed, hard=hard), MOST_SHUFFLES)
    try:
        for setup in islice(filter(_has_the_winning_cards, shuffled), MOST_DEALS):
            if winning_line(Referee(setup), deadline) is not None:
                return setup
    except OutOfTime:
        raise CrewtableError(
            f"seed {seed} gave no winnable deal within {seconds:g} s; try another seed"
        ) from None
    raise CrewtableError(
        f"none of {MOST_DEALS} deals of mission {mission.number} can be won by this crew"
    )
