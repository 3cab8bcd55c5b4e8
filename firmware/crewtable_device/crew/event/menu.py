"""The menu between an event's attempts. It has no way to another mission, deal or game."""

from crewtable_device.crew.lobby_menu import LobbyMenu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_device.crew.event.lobby import EventLobby
    from crewtable_device.tools.menu import Item


class EventMenu(LobbyMenu):
    _lobby: "EventLobby"

    def _list(self) -> "list[Item]":
        lobby, say = self._lobby, self.table.say
        items: list[Item] = [(say("crew"), self._seat_crew), (say("logbook"), self._logbook)]
        if not lobby.obstacle():
            items.append((say("abandon"), lambda: self._ask("abandon", lobby.abandon)))
        items.append((say("enrol_cards"), lambda: self._enrol(False)))
        items.append((say("settings"), self._preferences))
        return items
