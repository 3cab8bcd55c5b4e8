"""Locks a tournament's attempts, since any host may read the journal. Loaded when needed."""

from crewtable_core import locking, wire
from crewtable_device.storage import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_core.journal import Entry


def for_journal(entry: "Entry") -> bytes:
    key = entry.label and files.read(wire.EVENT_KEY_FILE)
    return locking.lock(key, entry.encode()) if key else entry.encode()
