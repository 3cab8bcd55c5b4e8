"""The director's decisions, which are rulings and paper results, and which of them stand.

A decision's id follows from what it says, and from how many said the same before it. So one that
is entered on two laptops counts once, and voiding it on either voids it on both.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from hashlib import sha256
from typing import TypeVar

from crewtable.errors import CrewtableError
from crewtable.games import shown
from crewtable.tournament.notes import Decision, PaperResult, Ruling

SHORT_ID = 6  # characters, as people see and type it

Made = TypeVar("Made", Ruling, PaperResult)


def wording(made: Decision) -> tuple[object, ...]:
    if isinstance(made, PaperResult):
        return made.crew, str(made.deal), made.outcome, made.distress, made.seconds
    return made.crew, made.action, made.mission, made.value, made.target, made.reason.casefold()


def decision_id(made: Decision) -> str:
    """Rulings from before 0.3.0 are not numbered, and their time tells them apart."""
    words = "\n".join(map(str, (*wording(made), made.nth or made.at)))
    return sha256(words.encode()).hexdigest()[:24]


def short_id(made: Decision) -> str:
    return decision_id(made)[:SHORT_ID]


def _is(made: Decision, action: str) -> bool:
    return isinstance(made, Ruling) and made.action == action


class Ledger:
    def __init__(self, noted: Iterable[Decision]) -> None:
        """Takes them oldest first."""
        self.all: dict[str, Decision] = {}  # by id
        self.closing: Decision | None = None
        for made in noted:
            if _is(made, "close"):
                if self.closing:  # two laptops have each closed the event
                    continue
                self.closing = made
            self.all.setdefault(decision_id(made), made)
        # From the latest back, since a void that is void itself does nothing.
        self.void: set[str] = set()
        for its_id, made in reversed(self.all.items()):
            if isinstance(made, Ruling) and made.action == "void" and its_id not in self.void:
                self.void.add(made.target)
        self.standing = [made for its_id, made in self.all.items() if its_id not in self.void]

    @property
    def rulings(self) -> list[Ruling]:
        """The void ones too."""
        return [made for made in self.all.values() if isinstance(made, Ruling)]

    def is_void(self, made: Decision) -> bool:
        return decision_id(made) in self.void

    def twin(self, made: Made) -> Made | None:
        """The latest that stands and says the same."""
        same = [other for other in self.standing if wording(other) == wording(made)]
        return next((other for other in reversed(same) if isinstance(other, type(made))), None)

    def numbered(self, made: Made) -> Made:
        """As it is to be added: after all that are known, whatever this laptop's clock says."""
        earlier = Counter(map(wording, self.all.values()))[wording(made)]
        at = max([made.at, *(other.at + 0.001 for other in self.all.values())])
        return replace(made, nth=earlier + 1, at=at)

    def find(self, typed: str) -> Decision:
        start = typed.strip().lower().removeprefix("#")
        found = [its_id for its_id in self.all if its_id.startswith(start)]
        if len(start) < SHORT_ID or not found:
            raise CrewtableError(
                f"No ruling or paper result has the id {shown(typed)}."
                " `crewtable tournament status` lists them."
            )
        if len(found) > 1:
            raise CrewtableError(f"Several ids start like that. Give one of: {', '.join(found)}.")
        return self.all[found[0]]
