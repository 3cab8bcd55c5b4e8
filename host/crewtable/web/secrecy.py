"""Which logged attempts the pages may show. Every page asks here."""

from crewtable import games
from crewtable.logbook import Logbook, Logged


class Secrecy:
    """For one request, since what is secret changes as results arrive."""

    def __init__(self, logbook: Logbook) -> None:
        self._logbook = logbook

    def why_hidden(self, attempt: Logged) -> str | None:
        if attempt.label:
            return "A tournament attempt, hidden until every crew has played its deal."
        unfinished = attempt.result == "open"
        if unfinished and "hands" in games.adapter(attempt.game).to_record(attempt.body):
            return "An unfinished attempt, whose hands stay hidden."
        return None
