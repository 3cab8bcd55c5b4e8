"""Asks for one card on a host's behalf. The host repeats its request until a tag has come.

A request is whole in itself, so a restart in between costs nothing. An empty one ends it all.
"""

import gc

from crewtable_core import deck, fields
from crewtable_device.buttons import TICK_MS
from crewtable_device.calls import idle
from crewtable_device.calls.put import shared_path
from crewtable_device.link import Refused
from crewtable_device.scene import Scene
from crewtable_device.screen import wrap
from crewtable_device.tools import enrolment

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from crewtable_device.pads import Pad

_ABANDONED_AFTER_MS = 3000


class _Prompt(Scene):
    """Takes the buttons' place too, so that none can close it, and so that it can count ticks."""

    def __init__(self, table: "Any") -> None:
        super().__init__(table)
        self._ignored = idle.ignored_buttons(table)
        self._buttons, table.buttons, table.overlay = table.buttons, self, self
        self.request = self._key = b""
        self._refusal = ""
        self._tags = self._quiet_ms = 0

    def close(self) -> None:
        self.table.buttons = self._buttons
        self.table.moved_on()
        self.table.reload()

    def tick(self) -> None:
        self._ignored.tick()
        self._quiet_ms += TICK_MS
        if self._quiet_ms > _ABANDONED_AFTER_MS or self.table.overlay is not self:
            self.close()

    def ask(self, request: bytes) -> None:
        path, numbers, self._cards, words = fields.unpack(request)
        self._path, self._words = shared_path(path), words.decode()
        self._game, self._done, self._total = numbers
        self.request, self._key, self._refusal, self._tags = request, b"", "", 0
        self.table.refresh()

    def report(self) -> bytes:
        self._quiet_ms, pads = 0, self.table.pads.all
        covered, dead = any(pad.needs_clearing for pad in pads), all(pad.faulty for pad in pads)
        return fields.pack((bytes((self._tags, covered, dead)), self._key, self._refusal.encode()))

    def on_tag(self, pad: "Pad", key: bytes) -> bool:
        if self._key and not self._refusal:  # the host has yet to name the next card
            pad.needs_clearing = True
            return True
        self._refusal = enrolment.enrol(self.table, pad, key, self._path, self._game, self._cards)
        self._key, self._tags = key, (self._tags + 1) & 255
        if self._refusal:
            self.table.refuse(pad.place, self._refusal)
        else:
            self.table.notify("")
        return True

    def draw(self) -> None:
        table = self.table
        lines = wrap(table.say("enrol_card", self._words)) + ["", table.pad_trouble()]
        table.page(f"{table.say('enrol')} {self._done}/{self._total}", lines, "keys_host")


def answer(table: "Any", argument: bytes) -> bytes:
    gc.collect()  # or what outlives a request would lie scattered among its garbage
    # Not by its class: this module may have been unloaded and loaded again since.
    prompt = table.overlay if table.overlay is table.buttons else None
    if not argument:
        if prompt:
            prompt.close()
        return b""
    if not prompt or prompt.request != argument:
        path = shared_path(fields.unpack(argument)[0])
        refusal = enrolment.obstacle(path) if path.startswith(deck.FOLDER) else "not a deck"
        if refusal:
            raise Refused(refusal)
        if not prompt:
            idle.answer(table, b"")
            prompt = _Prompt(table)
        try:
            prompt.ask(argument)
        except ValueError:
            prompt.close()
            raise
    return prompt.report()
