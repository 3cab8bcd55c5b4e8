"""Lists the decks. Given a deck's name, it removes that one first."""

from crewtable_core import deck, fields
from crewtable_device.link.calls import idle
from crewtable_device.storage import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_device.link.requests import Requests


def answer(requests: "Requests", argument: bytes) -> bytes:
    table = requests.table
    if argument.decode() in files.names(deck.FOLDER):
        idle.answer(requests, b"")
        files.remove(deck.FOLDER + "/" + argument.decode())
        table.reload()
    return fields.pack(name.encode() for name in files.names(deck.FOLDER))
