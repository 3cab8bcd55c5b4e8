"""The crews of a table. The seated one lives in the settings and the state, the others in files.

A change is on flash in this order: the crews' files, the settings, the state. The settings name
the seated crew, so a start can finish a change that a power cut broke off.
"""

from binascii import hexlify

from crewtable_core import crews, wire
from crewtable_device.storage import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_device.storage.settings import Settings
    from crewtable_device.storage.store import Store


def _path(name: str) -> str:
    return wire.CREWS_FOLDER + "/" + name


def _name(crew_id: bytes) -> str:
    return hexlify(crew_id).decode()


def keep(crew: crews.Crew) -> None:
    files.ensure_folder(wire.CREWS_FOLDER)
    files.replace(_path(_name(crew.id)), crew.encode())


def drop(crew_id: bytes) -> None:
    files.remove(_path(_name(crew_id)))


def read(crew_id: bytes) -> "crews.Crew | None":
    return crews.decode(files.read(_path(_name(crew_id))))


def others(store: "Store") -> "list[tuple[str, bytes]]":
    """Only their names and ids, since the heap has no room for all their campaigns."""
    found = []
    for name in files.names(wire.CREWS_FOLDER):
        crew = crews.decode(files.read(_path(name)))
        if crew and crew.id != store.progress[wire.CREW_KEY]:
            found.append((crew.name(), crew.id))
    return sorted(found)


def seated(store: "Store", settings: "Settings") -> crews.Crew:
    crew_id = store.progress[wire.CREW_KEY]
    crew = read(crew_id) or crews.Crew(crew_id, {})
    crew.catch_up(settings.values, store.progress)
    return crew


def seat(store: "Store", settings: "Settings", crew: crews.Crew) -> None:
    """Between games, once the crew that leaves has been kept."""
    keep(crew)
    values = {key: value for key, value in settings.values.items() if key in crews.TABLE_SETTINGS}
    values.update(crew.settings)
    values[wire.SEATED_SETTING] = _name(crew.id)
    settings.replace(values)
    _take_up(store, crew)


def _take_up(store: "Store", crew: crews.Crew) -> None:
    private = {key: part for key, part in store.progress.items() if key >= wire.PRIVATE_KEYS}
    store.progress = crew.progress()
    store.progress.update(private)
    store.write()


def finish_seating(store: "Store", name: str) -> None:
    crew = crews.decode(files.read(_path(name)))
    if crew:
        _take_up(store, crew)
