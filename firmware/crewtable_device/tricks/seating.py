"""The players take their seats. Two then give JARVIS a free one, for its lights and button."""

from crewtable_core.tricks.deal import NOBODY
from crewtable_device.panel import lights, screen
from crewtable_device.panel.buttons import LEFT_KEY, RIGHT_KEY
from crewtable_device.table.scene import Scene
from crewtable_device.tricks.seats import Seats

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_device.tricks.session import TrickSession


class Seating(Scene):
    def __init__(self, session: "TrickSession") -> None:
        super().__init__(session.table)
        self._session = session
        self._people: list[int] = []
        self._placing_jarvis = False

    def on_seat(self, seat: int, long: bool) -> None:
        if not self._placing_jarvis:
            self._people = sorted(set(self._people) ^ {seat})
        elif seat in self._people:
            self.ui.refuse(seat, "seat_taken")
        else:
            places = sorted(self._people + [seat])
            self._finish(places, places.index(seat))

    def on_key(self, key: int) -> None:
        if key == LEFT_KEY:
            self._session.to_lobby()
        elif key == RIGHT_KEY and len(self._people) > 2:
            self._finish(self._people, NOBODY)
        elif key == RIGHT_KEY and len(self._people) == 2:
            self._placing_jarvis = True

    def _finish(self, places: "list[int]", jarvis: int) -> None:
        self.table.settings.update({"places": places, "jarvis": jarvis})
        self._session.seats = Seats(self.table)
        self._session.to_lobby()

    def light(self) -> None:
        for place in self._people:
            self.ui.lights.set(place, lights.MIDDLE, lights.BLUE)

    def draw(self) -> None:
        say = self.ui.say
        text = say("seat_jarvis" if self._placing_jarvis else "seat_crew")
        seated = say("seated", " ".join(str(place + 1) for place in self._people))
        ready = len(self._people) > 1 and not self._placing_jarvis
        lines = screen.fill(screen.wrap(text), 5) + [seated]
        self.ui.page(say("crew"), lines, "keys_back_ok" if ready else "keys_back")
