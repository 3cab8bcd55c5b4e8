"""Seats another crew, or the same one after a change."""

from crewtable_core import wire
from crewtable_device.panel import screen
from crewtable_device.panel.buttons import LEFT_KEY, MIDDLE_KEY
from crewtable_device.storage import crews as stored
from crewtable_device.table.menus import Overlay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_core.crews import Crew
    from crewtable_device.table.context import Table
    from crewtable_device.table.game import Game

_LEFT_COLUMNS = 11


def free_name(table: "Table", number: int = 1) -> str:
    taken = [name for name, _ in stored.others(table.store)] + [table.crew_name()]
    while table.ui.say("crew_numbered", number) in taken:
        number += 1
    return table.ui.say("crew_numbered", number)


def seat(table: "Table", crew: "Crew") -> None:
    """A crew that leaves without a name gets one, by which to find it again."""
    store, settings = table.store, table.settings
    leaving = stored.seated(store, settings)
    if leaving.id != crew.id:
        if leaving.name() or not leaving.is_blank():
            name = leaving.name() or free_name(table, 1 + (crew.name() == free_name(table)))
            leaving.settings[wire.NAME_SETTING] = name
            stored.keep(leaving)
        else:
            stored.drop(leaving.id)
    stored.seat(store, settings, crew)
    table.ui.apply_settings(settings)
    table.game = type(table.game)(table)  # type: ignore[call-arg]


class CrewChoice(Overlay):
    """OK takes the first row. Seats' buttons reach the rest, so that no crew is far away."""

    def __init__(self, game: "Game") -> None:
        super().__init__(game.table, "")
        others, name = stored.others(game.table.store), game.table.crew_name()
        self._crews = [it for it in others if it[0] > name] + [it for it in others if it[0] <= name]

    def _pick(self, index: int) -> None:
        crew = index < len(self._crews) and stored.read(self._crews[index][1])
        if crew:
            seat(self.table, crew)
            self.ui.acknowledge(None)

    def on_key(self, key: int) -> None:
        if key == LEFT_KEY:
            self.close()
        elif key == MIDDLE_KEY:
            self._crews = self._crews[1:] + self._crews[:1]
        else:
            self._pick(0)

    def on_seat(self, seat: int, long: bool) -> None:
        seats = self.ui.lights.seats
        self._pick(1 + seat + seats * (long and len(self._crews) > 1 + seats))

    def draw(self) -> None:
        seats, names = self.ui.lights.seats, [name for name, _ in self._crews]
        rows = [f"{seat + 1} {name}" for seat, name in enumerate(names[1 : 1 + seats])]
        held = names[1 + seats : 1 + 2 * seats]
        for seat, name in enumerate(held):
            rows[seat] = screen.pad(rows[seat][:_LEFT_COLUMNS], _LEFT_COLUMNS) + "│" + name
        title = "press_or_hold" if held else "ok_or_seat" if rows else "change_crew"
        self.ui.page(self.ui.say(title), names[:1] + rows, "keys_menu", 0)
