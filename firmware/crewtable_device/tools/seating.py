"""Seats another crew, or the same one after a change."""

from crewtable_core import crews, wire
from crewtable_device import loading
from crewtable_device.storage import crews as stored
from crewtable_device.storage import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_device.table.context import Table


def seated(table: "Table") -> crews.Crew:
    return crews.seated(table.settings.values, table.store.progress)


def keep_seated(table: "Table") -> None:
    """Its file then brings its names back if the settings are lost."""
    crew = seated(table)
    stored.keep(crew)
    stored.seat(table.store, table.settings, crew)


def free_name(table: "Table", number: int, also_taken: str) -> str:
    taken = [name for name, _ in stored.others(table.store)] + [also_taken]
    while table.ui.say("crew_numbered", number) in taken:
        number += 1
    return table.ui.say("crew_numbered", number)


def _write(table: "Table", crew: crews.Crew, is_changed: bool) -> None:
    """A crew that leaves without a name gets one, by which to find it again."""
    leaving = seated(table)
    path = stored.path_of(leaving.id)
    if leaving.id != crew.id:
        if leaving.is_unused() and all(each.is_blank() for each in stored.campaigns_in(path)):
            files.remove(path)
        else:
            leaving.settings[wire.NAME_SETTING] = leaving.name() or free_name(table, 1, crew.name())
    if leaving.name() or leaving.id == crew.id:
        stored.keep(leaving)
    if is_changed:
        stored.keep(crew)
        crew = stored.read(stored.path_of(crew.id)) or crew  # with its other games
    stored.seat(table.store, table.settings, crew)


def seat(table: "Table", crew: crews.Crew, is_changed: bool = True) -> None:
    """The game starts anew, so its lobby makes room meanwhile."""
    table.ui.acknowledge(None)
    table.ui.piezo.pause()  # the writes take a moment
    table.ui.moved_on()
    table.router.leave()
    loading.give_back(loading.SCENE)
    try:
        _write(table, crew, is_changed)
    finally:
        table.ui.apply_settings(table.settings)
        table.game = type(table.game)(table)  # type: ignore[call-arg]
