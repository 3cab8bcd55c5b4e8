"""The menus for a table's crews: changing, founding, naming and removing them."""

import os

from crewtable_core import crews, wire
from crewtable_device.panel import screen
from crewtable_device.panel.buttons import LEFT_KEY, MIDDLE_KEY
from crewtable_device.storage import crews as stored
from crewtable_device.table.menus import Menu, Overlay
from crewtable_device.tools import seating
from crewtable_device.tools.typing import Typing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from crewtable_device.table.context import Table
    from crewtable_device.table.game import Game
    from crewtable_device.table.menus import Item, Offer


class _Removal(Overlay):
    """Yes is on the middle key, where a double click on OK does not land."""

    def __init__(self, table: "Table", name: str, crew_id: bytes) -> None:
        super().__init__(table, table.ui.say("remove_crew"))
        self._name, self._id = name, crew_id

    def on_key(self, key: int) -> None:
        if key == LEFT_KEY:
            self.close()
        elif key == MIDDLE_KEY:
            stored.drop(self._id)
            self.ui.moved_on()

    def draw(self) -> None:
        lines = screen.wrap(self.ui.say("remove_crew_costs", self._name))
        self.ui.page(self.title, lines, "keys_remove")


class CrewsMenu(Menu):
    def __init__(self, game: "Game") -> None:
        table, say = game.table, game.ui.say
        self._others = stored.others(table.store)
        offers: list[Offer] = [
            (True, "players_names", self._open_players),
            (True, "crews_name", self._rename),
            (True, "new_crew", self._found),
            (self._others, "remove_crew", self._open_removal),
        ]
        items = [(say(key), action) for offered, key, action in offers if offered]
        super().__init__(table, table.crew_name() or say("crews"), lambda: items)

    def _ask_name(self, title: str, text: str, on_name: "Callable[[str], object]") -> None:
        taken = [name.lower() for name, _ in self._others]
        taken += [self.table.crew_name().lower()] * (title == "new_crew")

        def check(name: str) -> None:
            if name and name.lower() in taken:
                self._ask_name(title, name, on_name)
                self.ui.refuse(None, "name_taken")
            else:
                on_name(name)

        Typing(self.table, self.ui.say(title), text, crews.LONGEST_NAME, check)

    def _rename(self) -> None:
        def rename(name: str) -> None:
            self.table.settings.set(wire.NAME_SETTING, name)
            self.ui.moved_on()

        self._ask_name("crews_name", self.table.crew_name(), rename)

    def _found(self) -> None:
        def found(name: str) -> None:
            settings = {"language": self.table.settings.language()}
            settings[wire.NAME_SETTING] = name or seating.free_name(self.table, 2)
            seating.seat(self.table, crews.Crew(os.urandom(4), settings))

        if len(self._others) + 1 < crews.MOST_CREWS:
            self._ask_name("new_crew", "", found)
        else:
            self.ui.refuse(None, "too_many_crews", crews.MOST_CREWS)

    def _open_removal(self) -> None:
        def item(name: str, crew_id: bytes) -> "Item":
            return name, lambda: _Removal(self.table, name, crew_id)

        Menu(self.table, self.ui.say("remove_crew"), lambda: [item(*it) for it in self._others])

    # Players

    def _players(self) -> "list[str]":
        return [self.table.player(place) for place in range(wire.MOST_PLACES)]

    def _open_players(self) -> None:
        def item(place: int) -> "Item":
            label = self.ui.say("seat", place + 1) + ": " + self.table.player(place)
            return label, lambda: self._open_player(place)

        places = range(self.ui.lights.seats)
        Menu(self.table, self.ui.say("players_names"), lambda: [item(place) for place in places])

    def _open_player(self, place: int) -> None:
        """Whoever moves here changes places with the one who sat here."""
        players, title = self._players(), self.ui.say("seat", place + 1)

        def put(name: str) -> None:
            if name and name in players:
                players[players.index(name)] = players[place]
            players[place] = name
            self.table.settings.set(wire.PLAYERS_SETTING, players)

        def closing(label: str, action: "Callable[[], object]") -> "Item":
            def act() -> None:
                menu.close()
                action()

            return label, act

        def spell() -> None:
            Typing(self.table, title, players[place], crews.LONGEST_PLAYER, put)

        def moving(name: str) -> "Item":
            return closing(self.ui.say("sits_here", name), lambda: put(name))

        items = [closing(self.ui.say("spell_name"), spell)]
        items += [moving(name) for name in players if name and name != players[place]]
        if len(items) == 1:
            spell()
        else:
            menu = Menu(self.table, title, lambda: items)
