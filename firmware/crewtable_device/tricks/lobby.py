"""Between attempts: says what comes next, and starts it."""

from crewtable_core.tricks import cards
from crewtable_core.tricks.deal import Deal
from crewtable_device.panel import lights, screen
from crewtable_device.panel.buttons import LEFT_KEY, MIDDLE_KEY
from crewtable_device.table.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_device.tricks.session import TrickSession


class Lobby(Scene):
    def __init__(self, session: "TrickSession") -> None:
        super().__init__(session.table)
        self.session = session

    # What a game may replace

    def pack(self) -> "tuple[int, ...]":
        return cards.FULL_PACK

    def setup(self) -> Deal:
        seats = self.session.seats
        return Deal(len(seats.places), seats.jarvis, self.pack())

    def summary(self) -> "tuple[str, list[str]]":
        """A title and some lines about the next attempt."""
        return self.ui.say("game_name"), screen.wrap(self.ui.say("rules"))

    def obstacle(self) -> str:
        """The key of the text that says why no attempt can start, if one cannot."""
        if not self.table.decks.has_all(cards.in_masks(self.pack())):
            return "newer_deck" if self.table.decks.has_newer else "no_deck"
        if not self.session.seats.places:
            return "no_crew"
        return "storage_full" if self.table.store.is_full() else ""

    def open_goal(self) -> None:
        self.router.open("goal")

    def open_menu(self, obstacle: str) -> None:
        self.router.open("lobby_menu", self, obstacle)

    def start(self) -> None:
        scanned = self.session.scans_hands()
        self.router.go("scanned_deal" if scanned else "unscanned_deal", self.setup())

    # The scene

    def on_key(self, key: int) -> None:
        if key == LEFT_KEY:
            self.open_menu("")
        elif key == MIDDLE_KEY:
            self.open_goal()
        elif obstacle := self.obstacle():
            self.open_menu(obstacle)
        else:
            self.start()

    def light(self) -> None:
        self.table.pads.favour(None)
        for place in self.session.seats.places:
            self.ui.lights.set(place, lights.MIDDLE, lights.BLUE)

    def _who_plays(self) -> "list[str]":
        seats, crew = self.session.seats, self.table.crew_name()
        labels = [(seats.label(n), seats.player(n)) for n in range(len(seats.places))]
        seated = " ".join(label + "." + name if name else label for label, name in labels)
        return screen.wrap(crew + ": " + seated if crew else self.ui.say("seated", seated))[:3]

    def draw(self) -> None:
        ui, obstacle = self.ui, self.obstacle()
        if obstacle:
            ui.page(
                self.table.crew_name() or "crewtable", screen.wrap(ui.say(obstacle)), "keys_result"
            )
            return
        title, lines = self.summary()
        warning = ui.say("storage_low") if self.table.store.is_low() else self.pad_trouble()
        footer = [warning] * bool(warning) + self._who_plays()
        room = screen.BODY_ROWS - len(footer)
        if len(lines) > room:
            lines[room - 1] += "…"
        ui.page(title, screen.fill(lines, room) + footer, "keys_lobby")
