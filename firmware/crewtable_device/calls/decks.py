"""Lists the decks. Given a deck's name, it removes that one first."""

from crewtable_core import deck, fields
from crewtable_device import files
from crewtable_device.calls import idle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_device.table import Table


def answer(table: "Table", argument: bytes) -> bytes:
    if argument.decode() in files.names(deck.FOLDER):
        idle.answer(table, b"")
        files.remove(deck.FOLDER + "/" + argument.decode())
        table.reload()
    return fields.pack(name.encode() for name in files.names(deck.FOLDER))
