"""Enrols a deck on the table itself. Each card is saved at once, so it can stop anywhere."""

from crewtable_core import deck
from crewtable_device import files, piezo
from crewtable_device.buttons import LEFT_KEY, MIDDLE_KEY
from crewtable_device.screen import wrap
from crewtable_device.tools.menu import Overlay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from crewtable_device.pads import Pad
    from crewtable_device.table import Table


class Enrolment(Overlay):
    def __init__(self, table: "Table", cards: "list[int]", name: "Callable[[int], str]") -> None:
        super().__init__(table, table.say("enrol"))
        self._cards = cards
        self._name = name
        self._path = deck.FOLDER + "/" + table.game_name
        stored = files.read(self._path)
        if stored and stored[0] > deck.VERSION:
            self.close()
            table.refuse(None, "newer_deck")
        self._keys = deck.decode(stored)
        self._index = 0
        self._skip_to_missing()

    def _skip_to_missing(self) -> bool:
        for step in range(len(self._cards)):
            index = (self._index + step) % len(self._cards)
            if self._cards[index] not in self._keys:
                self._index = index
                return True
        return False

    def on_tag(self, pad: "Pad", key: bytes) -> bool:
        table = self.table
        known = table.decks.card(key)
        if key == deck.PHONE_KEY:
            table.refuse(pad.place, "phone_tag")
        elif known is not None:
            table.refuse(pad.place, "tag_in_use", self._name(known))
        else:
            table.acknowledge(pad.place)
            self._keys[self._cards[self._index]] = key
            files.ensure_folder(deck.FOLDER)
            files.replace(self._path, deck.encode(table.decks.game, self._keys))
            table.reload()
            if not self._skip_to_missing():
                table.moved_on()
                table.notify(table.say("enrolled"))
                table.piezo.play(piezo.FANFARE)
        return True

    def on_key(self, key: int) -> None:
        if key == LEFT_KEY:
            self.close()
        else:
            self._index = (self._index + (1 if key == MIDDLE_KEY else -1)) % len(self._cards)

    def draw(self) -> None:
        card, say = self._cards[self._index], self.table.say
        done = sum(other in self._keys for other in self._cards)
        prompt = say("enrol_again" if card in self._keys else "enrol_card", self._name(card))
        title = f"{self.title} {done}/{len(self._cards)}"
        self.table.page(title, wrap(prompt), "keys_enrol")
