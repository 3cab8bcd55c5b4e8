"""The players finish without the referee, and say how it ended."""

from crewtable_core.tricks import actions
from crewtable_device.panel import screen
from crewtable_device.panel.buttons import LEFT_KEY, MIDDLE_KEY
from crewtable_device.table.menus import Menu
from crewtable_device.table.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_device.table.menus import Item
    from crewtable_device.tricks.session import TrickSession


class ByHand(Scene):
    def __init__(self, session: "TrickSession") -> None:
        super().__init__(session.table)
        self._session = session
        self.ui.moved_on()

    def on_card(self, pad: object, card: int) -> bool:
        """Set aside, so that it does not count if the players come back."""
        return False

    def on_key(self, key: int) -> None:
        if key == LEFT_KEY:
            self._session.advance(True)
        elif key == MIDDLE_KEY:  # not the right one, which a double click on the menu would press
            items = [self._item("we_won", actions.WON), self._item("we_lost", actions.LOST)]
            Menu(self.table, self.ui.say("by_hand"), lambda: items)

    def _item(self, key: str, result: int) -> "Item":
        session = self._session
        commander = session.referee().setup.commander
        return self.ui.say(key), lambda: session.act(commander, actions.DECLARE, result)

    def draw(self) -> None:
        say = self.ui.say
        self.ui.page(say("by_hand"), screen.wrap(say("by_hand_how")), "keys_by_hand")
