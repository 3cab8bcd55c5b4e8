"""Follows a table live: the public steps of the game under way, and a sync after each game."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from crewtable import games
from crewtable.games import Record, Step
from crewtable.games.replays import without_checks
from crewtable.link.client import Link
from crewtable.link.sync import Synced, sync
from crewtable.logbook.database import Logbook


class Live(NamedTuple):
    """The public view has changed."""

    game: int
    record: Record  # all that is public so far
    taken_back: list[Step]
    steps: list[Step]  # the new ones

    def to_json(self) -> dict[str, Any]:
        return {
            "live": {"game": games.NAMES[self.game], **self.record},
            "taken_back": [step._asdict() for step in self.taken_back],
            "steps": [step._asdict() for step in self.steps],
        }


def _shared_steps(one: list[Step], other: list[Step]) -> int:
    """By their texts, since an undo can move steps into an earlier chapter."""
    same = [a.text == b.text for a, b in zip(one, other, strict=False)]
    return [*same, False].index(False)


def follow(
    link: Link, logbook: Logbook, on_view: Callable[[bytes, list[str]], object] = lambda *_: None
) -> Iterator[Live | Synced]:
    """Never ends. Meant to come after a sync.

    `on_view` gets each public view as it arrives, ahead of any sync, and the players' names.
    Between games it is empty.
    """
    view = b""
    told: list[Step] = []
    names: list[str] = []
    seated = None  # changes with the crew, its names and its campaign
    while True:
        previous, view = view, link.watch(view)
        if view and view == previous:
            continue
        if view and not previous:
            names = link.hello().players
        on_view(view, names)
        story = without_checks(games.adapter(view[0]).story(view[1:], names)) if view else []
        shared = _shared_steps(told, story)
        # While a game simply goes on nothing is filed, so the table is left in peace.
        if not shared or shared < len(told):
            status = link.hello()
            names, mark = status.players, logbook.bookmark(status.table)
            was_seated, seated = seated, status.reply.get("crew")
            if status.chain != (mark.chain if mark else 0) or was_seated not in (None, seated):
                yield sync(link, logbook)
                shared = 0
        if view:
            record = games.adapter(view[0]).to_record(view[1:])
            yield Live(view[0], record, told[shared:] if shared else [], story[shared:])
        told = story
