"""The menu between attempts: mission, crew, ways of playing, the logbook and the deck."""

from crewtable_core.games.crew import campaign, pack, verbs
from crewtable_device import screen
from crewtable_device.crew import catalogue
from crewtable_device.tools.menu import Menu, Pages, Question

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from crewtable_device.crew.lobby import Lobby
    from crewtable_device.tools.menu import Item

_GROUP = 10


class LobbyMenu(Menu):
    def __init__(self, lobby: "Lobby", obstacle: str) -> None:
        """With an obstacle to starting, it opens at what removes that."""
        super().__init__(lobby.table, lobby.table.say("menu"), self._list)
        self._lobby = lobby
        self._session = lobby.session
        if obstacle == "no_deck":
            self.close()
            self._enrol(False)
        elif obstacle == "no_crew":
            self._seat_crew()

    def _list(self) -> "list[Item]":
        session, lobby = self._session, self._lobby
        scanned, tagged, hard = session.scans_hands(), session.uses_task_cards(), lobby.is_hard()
        change = self.table.settings.set
        offers: list[tuple[object, str, Callable[[], object]]] = [
            (True, "pick_mission", self._pick_group),
            (True, "crew", self._seat_crew),
            (True, "logbook", self._logbook),
            (True, f"scanned_{scanned:d}", lambda: change("scanned", not scanned)),
            (
                session.has_task_cards(),
                f"tagged_{tagged:d}",
                lambda: change("task_cards", not tagged),
            ),
            (lobby.has_three_players(), f"hard_{hard:d}", lambda: change("hard", not hard)),
            (not lobby.obstacle(), "abandon", lambda: self._ask("abandon", self._abandon)),
            (
                session.campaign.encoded,
                "new_campaign",
                lambda: self._ask("new_campaign", self._wipe),
            ),
            (True, "enrol_cards", lambda: self._enrol(False)),
            (True, "enrol_tasks", lambda: self._enrol(True)),
            (True, "change_game", self._change_game),
            (True, "settings", self._preferences),
        ]
        return [(self.table.say(key), action) for offered, key, action in offers if offered]

    def _ask(self, key: str, on_yes: "Callable[[], object]") -> None:
        Question(
            self.table, self.table.say(key), screen.wrap(self.table.say(key + "_costs")), on_yes
        )

    def _standing(self, number: int) -> str:
        scores = self._session.campaign
        marks = scores.marks(number)
        mark = "✓" if marks & campaign.WON else "×" if marks & campaign.ABANDONED else " "
        score = f"{scores.score(number):>3} {mark}" if scores.attempts(number) else ""
        sos = " SOS" if marks & campaign.DISTRESS else ""
        return screen.pad(self.table.say("mission", number), 11) + score + sos

    def _pick_group(self) -> None:
        numbers, title = catalogue.numbers(), self.table.say("pick_mission")

        def mission_item(number: int) -> "Item":
            def pick() -> None:
                self._lobby.number, self.table.overlay = number, None

            return self._standing(number), pick

        def group_item(group: "list[int]") -> "Item":
            def open_group() -> None:
                Menu(self.table, title, lambda: [mission_item(number) for number in group])

            return f"{group[0]} - {group[-1]}", open_group

        groups = [numbers[start : start + _GROUP] for start in range(0, len(numbers), _GROUP)]
        Menu(self.table, title, lambda: [group_item(group) for group in groups])

    def _logbook(self) -> None:
        scores, say = self._session.campaign, self.table.say
        played = scores.missions()
        lines = [self._standing(number) for number in reversed(played)] or [say("logbook_empty")]
        Pages(self.table, say("logbook_total", sum(map(scores.score, played))), lines)

    def _abandon(self) -> None:
        setup = self._lobby.setup()
        setup.commander = 1 if setup.jarvis == 0 else 0  # nothing was dealt
        self._session.begin(setup, verbs.ABANDON)
        self._session.is_dealing = True  # so that an undo leads back here

    def _wipe(self) -> None:
        store = self.table.store
        self._session.campaign = campaign.Campaign()
        store.progress[self._session.NUMBER] = b""
        store.campaign += 1
        store.write()
        self._session.to_lobby()

    def _seat_crew(self) -> None:
        from crewtable_device.crew.seating import Seating

        self.table.overlay, self._session.scene = None, Seating(self._lobby)

    def _enrol(self, tasks: bool) -> None:
        from crewtable_device.tools.enrolment import Enrolment

        task_cards = [card | pack.TASK_CARD for card in pack.task_cards(False)]
        Enrolment(self.table, task_cards if tasks else pack.playing_cards(False))

    def _change_game(self) -> None:
        from crewtable_device.tools.games import open_games

        open_games(self.table)

    def _preferences(self) -> None:
        from crewtable_device.tools.preferences import open_preferences

        open_preferences(self.table)
