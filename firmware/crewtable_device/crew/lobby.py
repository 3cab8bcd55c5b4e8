"""Between attempts: shows the next mission, and starts it."""

from crewtable_core.games.crew import campaign, pack
from crewtable_core.games.crew.setup import Setup
from crewtable_core.tricks.deal import NOBODY
from crewtable_device import lights, screen
from crewtable_device.buttons import LEFT_KEY, MIDDLE_KEY
from crewtable_device.crew import catalogue
from crewtable_device.crew.briefing import briefing, open_briefing
from crewtable_device.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_device.crew.session import Session


class Lobby(Scene):
    def __init__(self, session: "Session", mission: int = 0) -> None:
        super().__init__(session.table)
        self.session = session
        self.number = mission or self._next_mission()

    def _next_mission(self) -> int:
        """The last one played, or the first after it that is still open."""
        scores, numbers = self.session.campaign, catalogue.numbers()
        last = scores.last_played()
        later = [number for number in numbers if number >= last] + numbers
        closed = campaign.WON | campaign.ABANDONED
        return ([number for number in later if not scores.marks(number) & closed] + later)[0]

    def setup(self) -> Setup:
        seats = self.session.seats
        return Setup(
            catalogue.mission(self.number), len(seats.places), seats.jarvis, self.is_hard()
        )

    def has_three_players(self) -> bool:
        return len(self.session.seats.places) == 3 and self.session.seats.jarvis == NOBODY

    def is_hard(self) -> bool:
        return self.has_three_players() and self.table.settings.get("hard", False)

    def obstacle(self) -> str:
        """The key of the text that says why no attempt can start, if one cannot."""
        if not self.table.decks.has_all(pack.playing_cards(self.is_hard())):
            return "newer_deck" if self.table.decks.has_newer else "no_deck"
        if not self.session.seats.places:
            return "no_crew"
        return "storage_full" if self.table.store.is_full() else ""

    def on_key(self, key: int) -> None:
        obstacle = self.obstacle()
        if key == MIDDLE_KEY:
            open_briefing(self.table, catalogue.mission(self.number))
        elif key == LEFT_KEY or obstacle:
            from crewtable_device.crew.lobby_menu import LobbyMenu

            LobbyMenu(self, "" if key == LEFT_KEY else obstacle)
        else:
            self.table.tidy()
            from crewtable_device.crew import dealing

            deal = dealing.ScannedDeal if self.session.scans_hands() else dealing.UnscannedDeal
            self.session.scene = deal(self.session, self.setup())

    def light(self) -> None:
        self.table.pads.favour(None)
        for place in self.session.seats.places:
            self.table.lights.set(place, lights.MIDDLE, lights.BLUE)

    def draw(self) -> None:
        table, obstacle = self.table, self.obstacle()
        if obstacle:
            table.page("crewtable", screen.wrap(table.say(obstacle)), "keys_result")
            return
        mission = catalogue.mission(self.number)
        lines = briefing(table, mission)
        warning = table.say("storage_low") if table.store.is_low() else table.pad_trouble()
        room = screen.BODY_ROWS - bool(warning)
        if len(lines) > room:
            lines[room - 1] += "…"
        lines = (lines + [""] * room)[:room] + [warning]
        attempts = self.session.campaign.attempts(mission.number)
        won = self.session.campaign.marks(mission.number) & campaign.WON
        title = table.say("mission_won" if won else "mission_try", mission.number, attempts + 1)
        table.page(title, lines, "keys_lobby")
