"""Solstice at the table: keeps the game, saves it, and shows the board or an open question."""

from crewtable_core.games import solstice
from crewtable_core.games.solstice import actions, cards, match
from crewtable_core.games.solstice import books as row
from crewtable_core.games.solstice.setup import SEATS
from crewtable_device.games.solstice import moves, words
from crewtable_device.panel import piezo
from crewtable_device.table.game import Game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_core.games.solstice.referee import Referee
    from crewtable_core.journal import Entry
    from crewtable_device.table.context import Table
    from crewtable_device.table.router import Routes

_PLACES = "solstice_places"


class Session(Game):
    number = deck_number = solstice.GAME
    # A save needs several free pieces of 2 KB, which frequent collections keep whole. No card
    # in this game minds their pauses.
    threshold = 8192

    def __init__(self, table: "Table") -> None:
        routes: Routes = {
            "lobby": "games.solstice.lobby.Lobby",
            "lobby_menu": "games.solstice.lobby_menu.open_lobby_menu",
            "board": "games.solstice.board.Board",
            "game_menu": "games.solstice.game_menu.open_game_menu",
            "help": "games.solstice.game_menu.open_help",
        }
        super().__init__(table, routes)
        self.match: match.Match | None = None
        self.places: list[int] = table.settings.get(_PLACES, list(range(SEATS)))  # by seat
        store = table.store
        body = store.entry.body if store.entry else store.progress.get(solstice.GAME)
        if not body:
            self.to_lobby()
            return
        setup, log = match.decode(body)
        self.match = match.Match(setup)
        self.match.replay(log, store.shortcut(body))
        if self.status() == "result":
            self.file()
            return
        (store.entry or self._new_entry()).restarts += 1
        store.write()
        self.show()
        table.ui.notify(table.ui.say("resumed"))

    def referee(self) -> "Referee":
        assert self.match
        return self.match.referee

    def status(self) -> str:
        if not self.match:
            return "idle"
        return "playing" if self.match.referee.result() == "open" else "result"

    def may_stall(self) -> bool:
        """Cards come minutes apart, and stay on the pad until they are answered."""
        return True

    def public_view(self) -> bytes:
        """All of it: the table never learns a hand."""
        return match.encode(self.match.setup, self.match.log) if self.match else b""

    def card_name(self, card: int) -> str:
        kind = self.ui.say(f"name_{card & cards.KIND_MASK}")
        copy = 1 + (card >> cards.COPY_SHIFT)
        return kind if card < cards.BASE else self.ui.say("copy", kind, copy)

    def to_lobby(self) -> None:
        self.match = None
        self.ui.moved_on()
        self.router.go("lobby")

    def begin(self, game: match.Match, places: "list[int]") -> None:
        self.table.settings.set(_PLACES, places)
        self.match, self.places = game, places
        self._new_entry()
        self.show()

    def _new_entry(self) -> "Entry":
        store = self.table.store
        entry = self.table.begin(solstice.GAME, [self.table.player(it) for it in self.places])
        entry.body, store.progress[solstice.GAME] = self.public_view(), b""
        store.write()
        return entry

    def save(self) -> None:
        assert self.match
        self.table.save(self.public_view(), self.match.shortcut())

    def file(self) -> None:
        self.save()
        self.table.store.file()
        self.to_lobby()

    def enter(self, seat: int, verb: int, first: int = 0, second: int = 0) -> "str | None":
        """Logs an action. A game that outgrows its record goes on in a new one."""
        assert self.match
        if verb != actions.UNDO and self.match.is_full():
            self.save()
            self.match.start_next_part()
            self.table.store.file(self.public_view())  # so that a power cut finds the next part
            self._new_entry()
        return self.match.act(seat, verb, first, second)

    def act(self, seat: int, verb: int, first: int = 0, second: int = 0) -> bool:
        """Answers an action with lights and sound, saves, and only then shows what follows."""
        table, survivors = self.table, self.referee().survivors()
        if self.enter(seat, verb, first, second):
            self.refuse(seat, verb)
            return False
        table.ui.acknowledge(self.places[seat])
        judge = self.referee()
        reminder = words.reminder(table, verb)
        for other in survivors:
            if judge.books[row.ELIMINATED + other]:
                reminder = table.ui.say("out_title", self.places[other] + 1), table.ui.say("out")
        self.show(reminder)
        if judge.result() != "open":
            table.ui.piezo.play(piezo.FANFARE if judge.result() == "won" else piezo.CHIME)
        return True

    def refuse(self, seat: int, verb: int) -> None:
        why = words.why_not(self.referee(), seat, verb)
        self.ui.refuse(self.places[seat], why)
        self.show()
        self.ui.notify(self.ui.say(why))

    def show(self, reminder: "tuple[str, str] | None" = None) -> None:
        self.save()
        self.ui.moved_on()
        self.router.go("board", reminder)
        self.router.arrive()  # a question may follow, which stands in for the board
        asked = self.referee().books[row.ASKED]
        if asked != actions.NONE:
            moves.ask(self, asked, actions.GIVE)
