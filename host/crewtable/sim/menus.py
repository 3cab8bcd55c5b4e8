"""Finds the way through the table's menus, from any screen and in any language."""

from crewtable.errors import CrewtableError
from crewtable.language import LANGUAGES
from crewtable.sim.table import FIRST_SWEEPS_MS, START_MS, VirtualTable

DEEPEST = 8
GRID_ROWS, GRID_COLUMNS = 5, 7  # of the letters for spelling a name


def is_open(table: VirtualTable) -> bool:
    """Also a question or a page of text: whatever has no key for the menu itself."""
    labels = table.screen.labels
    return labels is not None and labels[0] != table.screen.say("menu")


def shows_keys(table: VirtualTable, key: str) -> bool:
    return "|".join(table.screen.labels or ()) == table.screen.say(key)


def _is_spelling(table: VirtualTable) -> bool:
    labels = table.screen.labels
    return labels is not None and labels[0] == table.screen.say("keys_typing_").split("|")[0]


def _cancel_spelling(table: VirtualTable) -> None:
    for cell in range(GRID_ROWS * (GRID_COLUMNS + 1)):
        table.settle()
        if shows_keys(table, "keys_typing_×"):
            table.keys.right()
            return
        (table.keys.middle if cell % (GRID_COLUMNS + 1) else table.keys.left)()


def open_main(table: VirtualTable) -> None:
    for _ in range(DEEPEST):
        if table.screen.rows[0].strip(" ▼") == table.screen.say("menu"):
            return
        if _is_spelling(table):
            _cancel_spelling(table)
        else:
            table.keys.left()
    raise CrewtableError(f"No key leads to the menu from this screen: {table.screen.text}")


def close(table: VirtualTable) -> None:
    table.settle()
    if is_open(table):
        open_main(table)
        table.keys.left()
        table.settle()


def choose(table: VirtualTable, *keys: str) -> None:
    """Each item is named by the key of its text."""
    open_main(table)
    table.keys.choose(*map(table.screen.say, keys))


def confirm(table: VirtualTable, key: str) -> None:
    choose(table, key)
    table.keys.right()


def change_language(table: VirtualTable, language: str) -> None:
    """The item for that steps to the next one."""
    for _ in LANGUAGES:
        if table.screen.wording.language != language:
            choose(table, "settings", "language")
            close(table)


def change_game(table: VirtualTable, game: str) -> None:
    """Between games. The table restarts for it."""
    if table.screen.wording.game != game:
        choose(table, "change_game")
        table.keys.choose(table.screen.wording._replace(game=game).say("game_name"))
        table.wait_until(lambda: table.screen.wording.game == game, START_MS)
        table.wait(FIRST_SWEEPS_MS)
