"""Acts a record out at the virtual table."""

from crewtable.games.everyone.game import GAME
from crewtable_core.games.everyone.attempt import Attempt

from crewtable.games import Record, Staging
from crewtable.games.tricks.players import Players
from crewtable.sim.table import VirtualTable


def play(table: VirtualTable, record: Record) -> Staging:
    deal, steps = GAME.read_record(record)
    players = Players(table, Attempt(deal))
    players.sit_down()
    players.choose_options()
    players.deal()
    return players.play(steps)
