"""Hands cards and presses to the scene that they are meant for."""

from crewtable_core.deck import PHONE_KEY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_device.pads.pad import Pad
    from crewtable_device.table.context import Table


class Inputs:
    def __init__(self, table: "Table") -> None:
        self._table = table
        self._ui = table.ui
        self._router = table.router
        self._is_built = table.ui.screen.working

    def on_tag(self, pad: "Pad", key: bytes) -> None:
        ui, overlay = self._ui, self._router.overlay
        if not (overlay and overlay.on_tag(pad, key)):
            card = self._table.decks.card(key)
            if card is None:
                ui.refuse(pad.place, "phone_tag" if key == PHONE_KEY else "unknown_tag")
                pad.needs_clearing = True
            else:
                changes = ui.changes
                if not self._router.scene.on_card(pad, card):
                    pad.needs_clearing = True
                elif changes == ui.changes:
                    return  # the game took no notice, so there is nothing to redraw
        ui.refresh()

    def on_pad_changed(self) -> None:
        self._ui.refresh()

    def on_seat(self, seat: int, long: bool) -> None:
        if self._takes_presses():
            self._ui.notify("")
            self._router.top().on_seat(seat, long)
            self._ui.refresh()

    def on_key(self, key: int) -> None:
        if self._takes_presses():
            self._ui.notify("")
            self._router.top().on_key(key)
            self._ui.hurries = True
            self._ui.refresh()

    def _takes_presses(self) -> bool:
        """With no screen and no game it may be a breadboard, whose loose pins press themselves."""
        self._is_built = self._is_built or self._ui.screen.working or bool(self._table.store.entry)
        return self._is_built
