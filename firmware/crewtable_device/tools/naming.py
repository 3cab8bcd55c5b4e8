"""Names the players, the crew, or a new crew."""

import os

from crewtable_core import crews, wire
from crewtable_device.storage import crews as stored
from crewtable_device.table.menus import Menu
from crewtable_device.tools import seating
from crewtable_device.tools.typing import Typing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from crewtable_device.table.context import Table
    from crewtable_device.table.game import Game
    from crewtable_device.table.menus import Item


def _ask_name(table: "Table", title: str, text: str, on_name: "Callable[[str], object]") -> None:
    def check(name: str) -> None:
        taken = [each for each, _ in stored.others(table.store)]
        taken += [table.crew_name()] * (title == "new_crew")
        if name and name.lower() in [each.lower() for each in taken]:
            _ask_name(table, title, name, on_name)
            table.ui.refuse(None, "name_taken")
        else:
            on_name(name)

    Typing(table, table.ui.say(title), text, crews.LONGEST_NAME, check)


def _change(table: "Table", setting: str, value: object) -> None:
    table.settings.values[setting] = value
    seating.keep_seated(table)


def rename(game: "Game") -> None:
    def change(name: str) -> None:
        _change(game.table, wire.NAME_SETTING, name)
        game.ui.moved_on()

    _ask_name(game.table, "crews_name", game.table.crew_name(), change)


def found(game: "Game") -> None:
    table = game.table

    def seat(name: str) -> None:
        settings = {"language": table.settings.language()}
        settings[wire.NAME_SETTING] = name or seating.free_name(table, 2, table.crew_name())
        seating.seat(table, crews.Crew(os.urandom(4), settings))

    if len(stored.others(table.store)) + 1 < crews.MOST_CREWS:
        _ask_name(table, "new_crew", "", seat)
    else:
        table.ui.refuse(None, "too_many_crews", crews.MOST_CREWS)


def open_players(game: "Game") -> None:
    def item(place: int) -> "Item":
        label = game.ui.say("seat", place + 1) + ": " + game.table.player(place)
        return label, lambda: _open_player(game.table, place)

    places = range(game.ui.lights.seats)
    Menu(game.table, game.ui.say("players_names"), lambda: [item(place) for place in places])


def _open_player(table: "Table", place: int) -> None:
    """Whoever moves here changes places with the one who sat here."""
    players = [table.player(each) for each in range(wire.MOST_PLACES)]
    say, beneath = table.ui.say, table.router.overlay

    def put(name: str) -> None:
        if name and name in players:
            players[players.index(name)] = players[place]
        players[place], table.router.overlay = name, beneath
        _change(table, wire.PLAYERS_SETTING, players)

    def spell() -> None:
        Typing(table, say("seat", place + 1), players[place], crews.LONGEST_PLAYER, put)

    def item(name: str) -> "Item":
        return say("sits_here", name), lambda: put(name)

    items = [item(name) for name in players if name and name != players[place]]
    if items:
        Menu(table, say("seat", place + 1), lambda: [(say("spell_name"), spell)] + items)
    else:
        spell()
