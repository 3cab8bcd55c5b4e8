"""What long work on a board needs from the person who started it."""

from collections.abc import Callable
from typing import Protocol

from crewtable.profile import Profile


class User(Protocol):
    def progress(self, stage: str, done: float | None = None) -> None:
        """`done` runs from 0 to 1, where it is known."""

    def tell(self, text: str) -> None: ...

    def agree(self, warning: str) -> None:
        """Raises unless the user accepts this."""

    def choose_profile(self) -> Profile: ...


def counter(user: User, stage: str, total: int) -> Callable[[int], None]:
    done = 0

    def advance(amount: int) -> None:
        nonlocal done
        done += amount
        user.progress(stage, done / max(total, 1))

    return advance
