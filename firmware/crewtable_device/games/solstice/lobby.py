"""Before a game: four players take a seat, a captain and markers, and one of them starts."""

from crewtable_core.games.solstice import cards
from crewtable_core.games.solstice.match import Match
from crewtable_core.games.solstice.setup import MOST_MARKERS, SEATS, USUAL_RULES, Setup, objection
from crewtable_device.games.solstice.choice import Choice
from crewtable_device.pads.pad import CENTRE
from crewtable_device.panel import lights, screen
from crewtable_device.panel.buttons import LEFT_KEY, MIDDLE_KEY
from crewtable_device.table.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_device.games.solstice.session import Session
    from crewtable_device.pads.pad import Pad
    from crewtable_device.table.menus import Item

RULES_SETTING = "solstice_rules"
TEAMS_SETTING = "solstice_teams"


class Lobby(Scene):
    def __init__(self, session: "Session") -> None:
        super().__init__(session.table)
        self.session = session
        self._captains: dict[int, int] = {}  # by place
        self._markers: dict[int, int] = {}  # missing until chosen
        self._unclaimed: int | None = None  # a captain from the centre pad
        self._is_starting = False

    def rules(self) -> bytes:
        return bytes(self.table.settings.get(RULES_SETTING, USUAL_RULES))

    def has_teams(self) -> bool:
        return bool(self.table.settings.get(TEAMS_SETTING, False))

    def _objection(self, place: int, captain: int, markers: int = 0) -> str:
        others = [other for other in self._captains if other != place]
        if len(others) == SEATS:
            return "four_seats"
        captains = bytes([self._captains[other] for other in others] + [captain])
        taken = bytes([self._markers.get(other, 0) for other in others] + [markers])
        return objection(captains, taken, self.has_teams())

    def _seat(self, place: int, captain: int) -> bool:
        why = self._objection(place, captain)
        if why:
            self.ui.refuse(place, why)
            return False
        self.ui.acknowledge(place)
        self._captains[place], self._is_starting = captain, False
        self._markers.pop(place, 0)
        if captain == cards.BASE:
            self._markers[place] = 0
        scene = self.router.scene
        if not isinstance(scene, Choice) or scene.place == place:
            self._show()
        return True

    def _leave(self, place: int) -> None:
        self._captains.pop(place, 0)
        self._markers.pop(place, 0)
        self._show()

    def _show(self) -> None:
        """Whoever has yet to choose markers is asked first."""
        self.ui.moved_on()
        self.router.scene = self
        for place in sorted(self._captains):
            if place not in self._markers:
                self._ask_markers(place)
                return

    def _ask_markers(self, place: int) -> None:
        captain, say = self._captains[place], self.ui.say

        def take(count: int) -> None:
            self._markers[place] = count
            self._show()

        def item(count: int) -> "Item":
            return f"{count} × " + say(f"marker_{cards.nation(captain)}"), lambda: take(count)

        counts = [n for n in range(MOST_MARKERS + 1) if not self._objection(place, captain, n)]
        items = [item(count) for count in counts]
        Choice(self.session, place, say("ask_markers"), items, lambda: self._leave(place))
        self.ui.notify(say("markers_hint"))

    def _ask_nation(self, place: int) -> None:
        say = self.ui.say

        def captain_item(captain: int) -> "Item":
            return say(f"name_{captain}"), lambda: self._seat(place, captain)

        def nation_item(nation: int, captains: "list[int]") -> "Item":
            items = [captain_item(captain) for captain in captains]
            if nation == cards.BASE_NATION:
                return items[0]
            title = say("ask_captain")
            return (
                say(f"nation_{nation}"),
                lambda: Choice(self.session, place, title, items, lambda: self._ask_nation(place)),
            )

        free = [card for card in range(cards.BASE + 1) if not self._objection(place, card)]
        by_nation = [[card for card in free if cards.nation(card) == n] for n in range(4)]
        items = [nation_item(n, captains) for n, captains in enumerate(by_nation) if captains]
        if place in self._captains:
            items.append((say("leave"), lambda: self._leave(place)))
        if items:
            Choice(self.session, place, say("ask_nation"), items, self._show)
            self.ui.notify(say("choice_hint"))
        else:
            self.ui.refuse(place, "four_seats")

    def _start(self, place: int) -> None:
        places, say = sorted(self._captains), self.ui.say
        captains = bytes(self._captains[each] for each in places)
        markers = bytes(self._markers[each] for each in places)
        setup = Setup(captains, markers, places.index(place), self.has_teams(), self.rules())
        self.ui.acknowledge(place)
        self.session.begin(Match(setup), places)
        order = [places[(setup.start + step) % SEATS] + 1 for step in range(SEATS)]
        text = say("teams_start") if setup.teams else say("corners", *order)
        self.router.go("board", (say("start_tiles"), text), True)

    def on_card(self, pad: "Pad", card: int) -> bool:
        if card >= cards.BASE:
            self.ui.refuse(pad.place, "captain_first")
            return False
        if pad.place != CENTRE:
            return self._captains.get(pad.place) == card or self._seat(pad.place, card)
        self.ui.acknowledge(CENTRE)
        self.ui.moved_on()
        self._unclaimed, self._is_starting, self.router.scene = card, False, self
        return True

    def on_seat(self, seat: int, long: bool) -> None:
        captain, self._unclaimed = self._unclaimed, None
        if captain is not None:
            self._seat(seat, captain)
        elif not self._is_starting:
            self._ask_nation(seat)
        elif seat in self._captains:
            self._start(seat)

    def on_key(self, key: int) -> None:
        if self._is_starting or self._unclaimed is not None:
            if key == LEFT_KEY:
                self._is_starting, self._unclaimed = False, None
                self._show()
        elif key == LEFT_KEY:
            self.router.open("lobby_menu", self)
        elif key == MIDDLE_KEY:
            self.router.open("help")
        elif self.table.store.is_full():
            self.ui.refuse(None, "storage_full")
        elif len(self._markers) < SEATS:
            self._show()
            self.ui.refuse(None, "four_seats")
        else:
            self._is_starting = True

    def light(self) -> None:
        self.table.pads.favour(None)
        for place in self._captains:
            self.ui.lights.set(place, lights.MIDDLE, lights.BLUE)

    def draw(self) -> None:
        table, say = self.table, self.ui.say
        title = say("mode_title" if self.has_teams() else "game_name")
        title += ": " * bool(table.crew_name()) + table.crew_name()
        if self._unclaimed is not None:
            text = say("whose_captain", say(f"name_{self._unclaimed}"))
            table.ui.page(title, screen.wrap(text), "keys_back")
        elif self._is_starting:
            table.ui.page(title, screen.wrap(say("who_starts")), "keys_back")
        else:
            lines = [
                screen.pad(f"{place + 1} " + say(f"name_{self._captains[place]}"), 14)
                + f"★{self._markers.get(place, '?')}"
                for place in sorted(self._captains)
            ]
            prompt = "welcome" if not lines else "more_players" if len(lines) < SEATS else "ready"
            lines = screen.fill(lines + screen.wrap(say(prompt)), 5)
            warning = say("storage_low") if table.store.is_low() else self.pad_trouble()
            rules = say("rules_usual" if self.rules() == USUAL_RULES else "rules_changed")
            table.ui.page(title, lines + [warning or rules], "keys_lobby")
