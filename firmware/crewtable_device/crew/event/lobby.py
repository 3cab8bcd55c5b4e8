"""Between an event's attempts: the crew, its next deal and its time. Nothing can be chosen."""

from crewtable_core.games.crew import pack, verbs
from crewtable_core.tricks.deal import NOBODY
from crewtable_device import screen
from crewtable_device.buttons import LEFT_KEY, MIDDLE_KEY
from crewtable_device.crew.briefing import briefing, open_briefing
from crewtable_device.crew.lobby import Lobby
from crewtable_device.crew.seats import Seats

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_device.crew.event.duplicate import Duplicate
    from crewtable_device.crew.session import Session


class EventLobby(Lobby):
    def __init__(self, session: "Session", event: "Duplicate") -> None:
        self._event = event
        super().__init__(session)

    def _next_mission(self) -> int:
        place = self._event.plan.next_deal()
        return place[0] if place else 0

    def obstacle(self) -> str:
        plan, seats = self._event.plan, self.session.seats
        if not self.number:
            return "event_finished"
        if plan.is_out_of_time():
            return "event_out_of_time"
        if not self.table.decks.has_all(pack.playing_cards(self._event.deal().hard)):
            return "no_deck"
        if len(seats.places) - (seats.jarvis != NOBODY) != plan.players:
            return "event_seats"
        return "storage_full" if self.table.store.is_full() else ""

    def on_key(self, key: int) -> None:
        obstacle = self.obstacle()
        if key == MIDDLE_KEY:
            if self.number:
                open_briefing(self.table, self._event.deal().mission)
        elif key == LEFT_KEY or obstacle:
            from crewtable_device.crew.event.menu import EventMenu

            remedy = "no_crew" if obstacle == "event_seats" else obstacle
            EventMenu(self, "" if key == LEFT_KEY else remedy)
        else:
            self._begin(None)

    def abandon(self) -> None:
        self._begin(verbs.ABANDON)

    def _begin(self, first_verb: "int | None") -> None:
        seats, jarvis = self.session.seats, self._event.deal().jarvis
        if jarvis != NOBODY:  # count the seats so that JARVIS has the one that the deal gives it
            first = (seats.jarvis - jarvis) % len(seats.places)
            places = seats.places[first:] + seats.places[:first]
            self.table.settings.update({"places": places, "jarvis": jarvis})
            self.session.seats = Seats(self.table)
        self._event.begin(first_verb)

    def draw(self) -> None:
        table, plan, obstacle = self.table, self._event.plan, self.obstacle()
        if obstacle:
            lines = screen.wrap(table.say(obstacle, plan.players))
            table.page(plan.crew_name, lines, "keys_result")
            return
        number = plan.scores.attempts(self.number) + 1
        status = table.pad_trouble()
        if plan.time_limit and not status:
            status = table.say("event_minutes", (plan.time_limit - plan.seconds + 59) // 60)
        lines = briefing(table, self._event.deal().mission)
        if len(lines) > 4:
            lines[3] += "…"
        heading = table.say("event_try", self.number, number, plan.scores.limit)
        table.page(plan.crew_name, [heading] + (lines + [""] * 4)[:4] + [status], "keys_lobby")
