"""Starts or ends an event, and says how its crew stands. No deal is ever in the answer."""

from crewtable_core import fields
from crewtable_core.games import crew
from crewtable_core.games.crew import event
from crewtable_core.tricks import actions
from crewtable_core.wire import EVENT_FOLDER
from crewtable_device.link.frames import Busy, Refused
from crewtable_device.storage import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_device.games.crew.session import Session
    from crewtable_device.link.requests import Requests
    from crewtable_device.table.context import Table


def answer(requests: "Requests", argument: bytes) -> bytes:
    """The plan, or an empty field without an event, and the label of the attempt under way."""
    table = requests.table
    store = table.store
    is_running = event.PROGRESS_KEY in store.progress
    if argument == b"start" and not is_running:
        session = _idle_session(table)
        plan = event.decode_plan(files.read(event.PLAN_FILE))
        plan.serial = store.serial
        files.remove(event.PLAN_FILE)
        store.progress[event.PROGRESS_KEY] = plan.encode()
        _switch(table, session)
    elif argument == b"stop" and is_running and store.entry:
        stopped: Session = table.game  # type: ignore[assignment]
        if table.game.status() == "playing":
            stopped.act(0, actions.GIVE_UP)
        stopped.file()
        table.ui.refresh()
    elif argument == b"clear":
        session = _idle_session(table)
        if is_running:
            del store.progress[event.PROGRESS_KEY]
            _switch(table, session)
        files.ensure_folder(EVENT_FOLDER)
        for name in files.names(EVENT_FOLDER):
            files.remove(EVENT_FOLDER + "/" + name)
    label = store.entry.label if store.entry else b""
    return fields.pack((store.progress.get(event.PROGRESS_KEY, b""), label))


def _idle_session(table: "Table") -> "Session":
    if table.game.number != crew.GAME:
        raise Refused("it is set to another game")
    if table.game.status() != "idle":
        raise Busy
    return table.game  # type: ignore[return-value]


def _switch(table: "Table", session: "Session") -> None:
    table.store.write()
    session.load_progress()
    session.to_lobby()
    table.ui.refresh()
