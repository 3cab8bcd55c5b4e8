"""A list to pick from, and pages of text, both open over the game."""

from crewtable_device.buttons import LEFT_KEY, MIDDLE_KEY
from crewtable_device.scene import Scene
from crewtable_device.screen import BODY_ROWS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from crewtable_device.table import Table

    Item = tuple[str, Callable[[], object]]


class Overlay(Scene):
    """Opens as it is made. Back returns to what was open before."""

    def __init__(self, table: "Table", title: str) -> None:
        super().__init__(table)
        self.title = title
        self._beneath, table.overlay = table.overlay, self

    def close(self) -> None:
        self.table.overlay = self._beneath

    def on_seat(self, seat: int, long: bool) -> None:
        self.table.overlay = None
        self.table.game.scene.on_seat(seat, long)

    def on_alarm(self) -> None:
        self.table.game.scene.on_alarm()


class Menu(Overlay):
    def __init__(self, table: "Table", title: str, items: "Callable[[], list[Item]]") -> None:
        """`items` is asked again at every draw, so labels can show what is set."""
        super().__init__(table, title)
        self._items = items
        self.selected = 0

    def on_key(self, key: int) -> None:
        items = self._items()
        if key == LEFT_KEY:
            self.close()
        elif key == MIDDLE_KEY:
            self.selected = (self.selected + 1) % len(items)
        else:
            items[self.selected % len(items)][1]()

    def draw(self) -> None:
        labels = [label for label, _ in self._items()]
        selected = self.selected % len(labels)
        top = selected - selected % BODY_ROWS
        title = self.title + (" ▼" if top + BODY_ROWS < len(labels) else "")
        self.table.page(title, labels[top:], "keys_menu", selected - top)


class Pages(Overlay):
    def __init__(self, table: "Table", title: str, lines: "list[str]") -> None:
        super().__init__(table, title)
        self._lines = lines
        self._top = 0

    def on_key(self, key: int) -> None:
        if key != MIDDLE_KEY:
            self.close()
        elif self._top + BODY_ROWS < len(self._lines):
            self._top += BODY_ROWS
        else:
            self._top = 0

    def draw(self) -> None:
        keys = "keys_pages" if len(self._lines) > BODY_ROWS else "keys_back"
        self.table.page(self.title, self._lines[self._top :], keys)


class Question(Overlay):
    def __init__(
        self, table: "Table", title: str, lines: "list[str]", on_yes: "Callable[[], object]"
    ) -> None:
        super().__init__(table, title)
        self._lines = lines
        self._on_yes = on_yes

    def on_key(self, key: int) -> None:
        if key == LEFT_KEY:
            self.close()
        elif key != MIDDLE_KEY:
            self.table.overlay = None
            self._on_yes()

    def draw(self) -> None:
        self.table.page(self.title, self._lines, "keys_question")
