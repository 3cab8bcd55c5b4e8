"""The dealer at the virtual table: ends what is under way, shuffles, and scans the hands."""

import re
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from crewtable import games
from crewtable.errors import CrewtableError
from crewtable.games.crew.missions import campaign_missions
from crewtable.games.crew.players import Crew
from crewtable.games.crew.solver import random_deals, winnable_deal
from crewtable.sim import menus
from crewtable.sim.table import VirtualTable
from crewtable_core.games import crew
from crewtable_core.games.crew import attempt
from crewtable_core.games.crew.setup import Setup
from crewtable_core.tricks import actions

GAME = games.NAMES[crew.GAME]
MISSIONS = len(campaign_missions())
DEALING_S = 2.0


class Wish(NamedTuple):
    mission: int = 1
    players: int = 4
    seating: str = "one"  # the seats that the visitor plays: "one", "all" or "none"


def is_under_way(view: bytes) -> bool:
    """Of any game, by the link's public view."""
    return bool(view) and games.adapter(view[0]).summarise(view[1:]).result == "open"


class Dealer:
    def __init__(self, table: VirtualTable, seed: int) -> None:
        self._table = table
        self._seeds = (f"{seed}/{number}" for number in count())

    # What the screen says

    def _in_title(self, pattern: str) -> int | None:
        found = re.match(pattern, self._table.screen.glance()[0].strip())
        return int(found[1]) if found else None

    def offered_mission(self) -> int | None:
        """Between attempts."""
        screen = self._table.screen
        if screen.wording.game != GAME or not menus.shows_keys(self._table, "keys_lobby"):
            return None
        return self._in_title(screen.say("mission", r"(\d+)"))

    def started_mission(self) -> int | None:
        """Once somebody has pressed Start."""
        screen = self._table.screen
        if screen.wording.game != GAME:
            return None
        return self._in_title(rf"M(\d+) {screen.say('deal')}$")

    def _counts(self) -> list[str]:
        """Of each seat's scanned cards."""
        return re.findall(r"\w:\d+", self._table.screen.text)

    def as_started(self, wish: Wish) -> Wish:
        """With the mission and the number of players that the table was started for."""
        people = [seat for seat in self._counts() if seat[0].isdigit()]
        mission = self.started_mission() or wish.mission
        return wish._replace(mission=mission, players=len(people) or wish.players)

    def _is_scanning_for(self, setup: Setup) -> bool:
        empty = [f"{'J' if s == setup.jarvis else s + 1}:0" for s in range(setup.seats)]
        return self._counts() == empty and self.started_mission() == setup.mission.number

    # What the dealer does

    def shuffle(self, wish: Wish) -> Setup:
        screen = self._table.screen
        is_short = bool(self.started_mission()) and screen.shows(screen.say("short_pack"))
        hard = is_short and wish.players == 3
        asked = campaign_missions()[wish.mission], wish.players, next(self._seeds)
        with suppress(CrewtableError):
            return winnable_deal(*asked, hard=hard, seconds=DEALING_S)
        return next(random_deals(*asked, hard=hard))

    def clear_away(self, view: bytes, counts: bool) -> None:
        """Files a result. An attempt is given up if it `counts` and a trick is over, or dropped."""
        table = self._table
        table.gather()
        if view and not is_under_way(view):
            menus.close(table)
            table.keys.right()
        elif view and view[0] != crew.GAME:
            menus.confirm(table, "stop")
        elif view:
            setup, log = attempt.decode(view[1:])
            plays = sum(verb == actions.PLAY for _, verb, _, _ in actions.decode(log))
            if counts and plays >= setup.seats:
                menus.confirm(table, "give_up")
                table.keys.right()
            else:
                for _ in range(0, plays, setup.seats):  # a misdeal is offered only before those
                    menus.confirm(table, "replay")
                menus.confirm(table, "misdeal")
        table.settle()

    def deal(self, players: Crew) -> bool:
        """Between games. False if the table had to be set up otherwise first."""
        is_ready = self._is_scanning_for(players.setup)
        if not is_ready:
            menus.close(self._table)
            menus.change_game(self._table, GAME)
            players.sit_down()
            players.choose_mission()
        players.deal()
        self._table.settle()
        if self.started_mission():
            raise CrewtableError("The table does not know the dealer's cards.")
        return is_ready
