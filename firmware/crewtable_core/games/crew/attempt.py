"""An attempt at a mission, and the bytes that store it."""

from crewtable_core import fields
from crewtable_core.games.crew.mission import Mission
from crewtable_core.games.crew.referee import Referee
from crewtable_core.games.crew.setup import Setup
from crewtable_core.tricks.attempt import TrickAttempt


def encode(setup: Setup, log: "bytes | bytearray", hands: "list[bytes]") -> bytes:
    crew = bytes((setup.seats, setup.jarvis, setup.hard, setup.commander))
    return fields.pack([setup.mission.encoded, crew, bytes(setup.tasks), bytes(log)] + hands)


def decode(body: bytes) -> "tuple[Setup, bytes]":
    """The set-up and the log of an encoded attempt."""
    mission, crew, tasks, log, *hands = fields.unpack(body)
    setup = Setup(Mission(mission), crew[0], crew[1], bool(crew[2]))
    setup.commander, setup.tasks, setup.hands = crew[3], bytearray(tasks), hands
    return setup, log


class Attempt(TrickAttempt):
    setup: Setup
    referee: Referee
    referee_class = Referee
    pack = staticmethod(encode)  # with its tasks, which are public: none is drawn before time
    unpack = staticmethod(decode)
