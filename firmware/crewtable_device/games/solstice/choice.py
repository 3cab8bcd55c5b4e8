"""A list for one player, who works it with the keys, or steps with their button and holds it."""

from crewtable_device.panel import lights
from crewtable_device.panel.buttons import MIDDLE_KEY, RIGHT_KEY
from crewtable_device.table.menus import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from crewtable_device.games.solstice.session import Session
    from crewtable_device.pads.pad import Pad
    from crewtable_device.table.menus import Item
    from crewtable_device.table.scene import Scene


class Choice(Menu):
    """Unlike a menu, it stands in for the game's scene, so that a seat's button leaves it open."""

    def __init__(
        self,
        session: "Session",
        place: int,
        title: str,
        items: "list[Item]",
        back: "Callable[[], object]",
    ) -> None:
        items = items + [(session.ui.say("back"), back)]
        super().__init__(session.table, f"{place + 1}: {title}", lambda: items)
        self.place = place
        self.by_button: dict[int, int] = {}  # the item that another place's button picks
        self.commodores: set[int] = set()  # the cards laid for this choice
        self._session = session
        self._back = back
        scene = session.router.scene
        self._host: Scene = scene._host if isinstance(scene, Choice) else scene
        self.ui.moved_on()
        session.router.scene = self

    def close(self) -> None:
        self._back()

    def on_seat(self, seat: int, long: bool) -> None:
        if seat == self.place:
            self.on_key(RIGHT_KEY if long else MIDDLE_KEY)
        elif seat in self.by_button:
            self.selected = self.by_button[seat]
            self.on_key(RIGHT_KEY)
        else:
            self.ui.refuse(seat, "is_choosing", self.place + 1)

    def on_card(self, pad: "Pad", card: int) -> bool:
        return self._host.on_card(pad, card)

    def on_alarm(self) -> None:
        if self._session.match:
            self._session.save()

    def light(self) -> None:
        self._host.light()
        strip = self.ui.lights
        for place in range(strip.seats):
            strip.set(place, lights.TURN, lights.WHITE if place == self.place else 0)
