"""Copies a table's journal into the logbook."""

import time
from binascii import crc32
from collections.abc import Callable, Iterator
from typing import NamedTuple

from crewtable.errors import CrewtableError
from crewtable.games import Malformed
from crewtable.link import MAX_SEGMENT_BYTES, Busy, Link, Refused, Status
from crewtable.logbook import Bookmark, Logbook, Logged, to_logged
from crewtable_core import journal

SEAL_BYTES = len(journal.seal(b""))

Progress = Callable[[int, int], None]  # segments copied, and of how many


class Stretch(NamedTuple):
    offset: int
    data: bytes
    sound: bool  # then `data` is an entry; otherwise it is damaged bytes as they were stored


class Damage(NamedTuple):
    segment: int
    offset: int
    size: int


class Synced(NamedTuple):
    status: Status
    added: list[Logged]
    damage: list[Damage]
    confirmed: bool  # False if the table could not take note just now; the next sync tells it


def scan(stored: bytes) -> Iterator[Stretch]:
    """Splits a segment into its entries and whatever damage lies between them."""
    start = sound_until = 0
    while (start := stored.find(journal.MARK, start)) >= 0:
        data = journal.unseal(stored, start)
        if data is None:
            start += 1
            continue
        if start > sound_until:
            yield Stretch(sound_until, stored[sound_until:start], sound=False)
        yield Stretch(start, data, sound=True)
        start = sound_until = start + SEAL_BYTES + len(data)
    if sound_until < len(stored):
        yield Stretch(sound_until, stored[sound_until:], sound=False)


class _Copy:
    def __init__(self, link: Link, logbook: Logbook, now: int, progress: Progress | None) -> None:
        self.link = link
        self.logbook = logbook
        self.now = now
        self.progress = progress
        self.status = link.hello(now)
        self.end = self.status.last, self.status.size
        self.added: list[Logged] = []
        self.damage: list[Damage] = []

    def _segments(self, mark: Bookmark) -> Iterator[tuple[int, int, bytes, Bookmark]]:
        """Each segment's number, and its bytes from an offset on, with the bookmark after them."""
        last, size = self.end
        segments = range(max(mark.next[0], self.status.first), last + 1)
        for segment in segments:
            start = mark.next[1] if segment == mark.next[0] else 0
            data = self.link.read(segment, start, size if segment == last else MAX_SEGMENT_BYTES)
            reached = segment, start + len(data)
            if reached > mark.end:
                new = data[mark.end[1] - start :] if segment == mark.end[0] else data
                mark = mark._replace(end=reached, chain=crc32(new, mark.chain))
            mark = mark._replace(next=reached)
            yield segment, start, data, mark
            if self.progress:
                self.progress(segments.index(segment) + 1, len(segments))

    def _judge(
        self, segment: int, start: int, data: bytes, after: int | None
    ) -> tuple[list[Logged], list[bytes]]:
        attempts, damaged = [], []
        for offset, stretch, sound in scan(data):
            try:
                if sound:
                    attempts.append(to_logged(stretch, self.status.table, after, self.now))
                    continue
            except Malformed:
                pass
            except journal.NewerFormat:
                self.logbook.add(attempts)
                raise CrewtableError(
                    "The table holds records of a newer format than this crewtable reads. They"
                    " stay on the table. Upgrade crewtable and sync again."
                ) from None
            damaged.append(stretch)
            self.damage.append(Damage(segment, start + offset, len(stretch)))
        return attempts, damaged

    def _continues(self, mark: Bookmark) -> bool:
        return (mark.next, mark.end, mark.chain) == (self.end, self.end, self.status.chain)

    def run(self, mark: Bookmark) -> bool:
        """Copies from a bookmark on, unless it proves to be from another journal."""
        self.damage.clear()
        if mark.end > self.end:
            return False
        for segment, start, data, reached in self._segments(mark):
            if segment == self.status.last:
                if not self._continues(reached):
                    return False
                reached = reached._replace(synced=self.now)
            attempts, damaged = self._judge(segment, start, data, mark.synced)
            self.added += self.logbook.add_synced(self.status.table, reached, attempts, damaged)
        return True


def sync(
    link: Link, logbook: Logbook, now: float | None = None, progress: Progress | None = None
) -> Synced:
    """Each segment is committed as it arrives, so an interrupted sync keeps its progress."""
    copy = _Copy(link, logbook, int(time.time() if now is None else now), progress)
    status = copy.status
    mark = logbook.bookmark(status.table)
    afresh = Bookmark((min(status.first, status.last), 0), copy.end, status.chain, synced=None)
    if not (mark and copy.run(mark)) and not copy.run(afresh):
        raise CrewtableError("The table's journal changed while it was read. Sync again.")
    try:
        link.confirm(status.chain)
    except (Busy, Refused):
        return Synced(status, copy.added, copy.damage, confirmed=False)
    return Synced(status, copy.added, copy.damage, confirmed=True)
