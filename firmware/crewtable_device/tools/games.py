"""Changes to another of the installed games. A restart leaves the whole heap to the new one."""

import machine

from crewtable_device.storage import installed
from crewtable_device.table.menus import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_device.table.context import Table
    from crewtable_device.table.game import Game
    from crewtable_device.table.menus import Item


def _restart_with(table: "Table", game: str) -> None:
    table.settings.set("game", game)
    table.switch_off()
    machine.reset()


def open_games(running: "Game") -> None:
    """For a game's menu between games."""
    table = running.table

    def item(game: str, names: "dict[str, str]") -> "Item":
        label = names[table.settings.language()]
        if game == table.settings.game():
            return label + " ✓", table.ui.moved_on
        return label, lambda: _restart_with(table, game)

    items = [item(game, names) for game, _, names in installed.games()]
    Menu(table, table.ui.say("change_game"), lambda: items)


def follow_saved_game(table: "Table", saved: int) -> None:
    """For when the settings were lost in the middle of another game than the usual one."""
    for game, number, _ in installed.games():
        if number == saved:
            _restart_with(table, game)
    table.store.file(table.store.progress.get(saved, b""))  # a host may know that game
