"""It needs no scene of its own."""

from crewtable_core.games.everyone.attempt import Attempt

from crewtable_core.games import everyone
from crewtable_device.tricks.session import TrickSession


class Session(TrickSession):
    number = everyone.GAME
    attempt_class = Attempt
