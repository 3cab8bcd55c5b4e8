"""Changes to another of the installed games. A restart leaves the whole heap to the new one."""

import json

import machine

from crewtable_device import files
from crewtable_device.tools.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from crewtable_device.table import Table
    from crewtable_device.tools.menu import Item


def _installed() -> "Any":
    """Each game's package, number, and name by language."""
    return json.loads(files.read("/crewtable_device/games.json"))


def _restart_with(table: "Table", game: str) -> None:
    table.settings.set("game", game)
    table.switch_off()
    machine.reset()


def open_games(table: "Table") -> None:
    """For a game's menu between games."""

    def item(game: str, names: "dict[str, str]") -> "Item":
        label = names[table.settings.language()]
        if game == table.game_name:
            return label + " ✓", table.moved_on
        return label, lambda: _restart_with(table, game)

    items = [item(game, names) for game, _, names in _installed()]
    Menu(table, table.say("change_game"), lambda: items)


def follow_saved_game(table: "Table", saved: int) -> None:
    """For when the settings were lost in the middle of another game than the usual one."""
    for game, number, _ in _installed():
        if number == saved:
            _restart_with(table, game)
    table.store.file(table.store.progress.get(saved, b""))  # a host may know that game
