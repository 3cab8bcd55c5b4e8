"""Says which format of missions this firmware reads. With only the first, it lacks this call."""

from crewtable_core.games.crew.mission import FORMAT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_device.link.requests import Requests


def answer(requests: "Requests", argument: bytes) -> bytes:
    return bytes((FORMAT,))
