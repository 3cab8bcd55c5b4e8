"""The screen during a game: everybody's books, what is in effect, a vote, or the result."""

from crewtable_core.games.solstice import actions, cards
from crewtable_core.games.solstice import books as row
from crewtable_core.games.solstice.setup import SEATS
from crewtable_device.games.solstice import moves, words
from crewtable_device.games.solstice.choice import Choice
from crewtable_device.pads.pad import CENTRE
from crewtable_device.panel import lights, screen
from crewtable_device.panel.buttons import LEFT_KEY, MIDDLE_KEY
from crewtable_device.table.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_device.games.solstice.session import Session
    from crewtable_device.pads.pad import Pad

_REMINDER_MS = 10_000
_NOTES_MS = 2500
_NOTE_ROWS = 2


class Board(Scene):
    def __init__(
        self, session: "Session", reminder: "tuple[str, str] | None", introduces: bool = False
    ) -> None:
        """A reminder that `introduces` the game stays until a press, which does nothing else."""
        super().__init__(session.table)
        self._session = session
        self._is_over = session.status() == "result"
        self._reminder = None if self._is_over else reminder
        self._is_introducing = introduces
        self._first_note = 0
        self.ui.set_alarm(_REMINDER_MS if self._reminder and not introduces else 0)

    def on_card(self, pad: "Pad", card: int) -> bool:
        session, place = self._session, pad.place
        if self._is_over:
            return True  # they are being gathered
        if place == CENTRE:
            scene, turn = session.router.scene, session.referee().books[row.ON_TURN]
            place = scene.place if isinstance(scene, Choice) else session.places[turn]
        if place not in session.places:
            self.ui.refuse(place, "own_pad")
            return False
        return moves.use_card(session, session.places.index(place), card)

    def on_seat(self, seat: int, long: bool) -> None:
        session, judge = self._session, self._session.referee()
        if self._is_over or seat not in session.places:
            return
        seat = session.places.index(seat)
        if self._reminder and self._is_introducing:
            self._reminder = None
        elif judge.is_voting():
            if seat in judge.yet_to_vote():
                session.act(seat, actions.PLAY_ON if long else actions.DRAW)
        elif long or seat != judge.books[row.ON_TURN]:
            moves.open_moves(session, seat)
        elif judge.books[row.DUE]:
            moves.ask(session, judge.setup.seat_of(cards.ESTEVAO), actions.COLLECT)
        else:
            session.act(seat, actions.END)

    def on_key(self, key: int) -> None:
        session, judge = self._session, self._session.referee()
        if key == LEFT_KEY:
            self.router.open("game_menu")
        elif self._reminder:
            self._reminder = None
        elif self._is_over:
            if key != MIDDLE_KEY:
                session.file()
        elif not judge.is_voting():
            opened = moves.open_spices if key == MIDDLE_KEY else moves.open_moves
            opened(session, judge.books[row.ON_TURN])

    def on_alarm(self) -> None:
        self._first_note = 0 if self._reminder else self._first_note + _NOTE_ROWS
        self._reminder = None

    def light(self) -> None:
        judge, places, strip = self._session.referee(), self._session.places, self.ui.lights
        books = judge.books
        if self._is_over:
            for seat in () if books[row.DRAWN] else judge.setup.side(books[row.WINNER]):
                for role in (lights.TOP, lights.MIDDLE, lights.BOTTOM):
                    strip.set(places[seat], role, lights.GREEN)
            return
        for seat in range(SEATS):
            # One light climbs, since all four at once are the table's answer to a card.
            planets = min(judge.score(seat), 3)
            if planets:
                strip.set(places[seat], lights.BOTTOM + 1 - planets, lights.GREEN)
            if books[row.MARKERS + seat]:
                strip.set(places[seat], lights.USED, lights.AMBER)
        for seat in judge.yet_to_vote() if judge.is_voting() else [books[row.ON_TURN]]:
            strip.set(places[seat], lights.TURN, lights.WHITE)
        self.table.pads.favour(places[books[row.ON_TURN]])

    def _seat_row(self, seat: int) -> str:
        judge, say = self._session.referee(), self.ui.say
        books, label = judge.books, self._session.places[seat] + 1
        if books[row.ELIMINATED + seat]:
            return say("row_out", label)
        mark = "▶" if seat == books[row.ON_TURN] and not self._is_over else " "
        spices = f"P{judge.spices(seat, 0):<2} V{judge.spices(seat, 1):<2}"
        slots = f"★{books[row.MARKERS + seat]}+{books[row.BONUSES + seat]}"
        return f"{mark}{label} ●{judge.score(seat):<2}{spices} ▲{judge.ships(seat)} {slots}"

    def _notes(self) -> "list[str]":
        session, table = self._session, self.table
        judge, say = session.referee(), table.ui.say
        books = judge.books
        turn = books[row.ON_TURN]
        captain = judge.setup.captains[turn]
        notes = [
            self.pad_trouble(),
            say("owes") if books[row.DUE] else "",
            say(f"note_{captain}") if cards.HILLETJE <= captain <= cards.LIJSBET else "",
            say("waits") if books[row.WAITING + turn] else "",
            "" if any(map(judge.ships, range(SEATS))) else say("no_ships"),
            say("storage_low") if table.store.is_low() else "",
        ]
        for offset in range(row.BOOSTED - row.SLOWED):
            change = books[row.BOOSTED + offset] - books[row.SLOWED + offset]
            if change:
                ship = words.choice(session, "n", offset // SEATS)
                notes.append(say("moves", session.places[offset % SEATS] + 1, ship, change))
        return [note for note in notes if note]

    def draw(self) -> None:
        session, table = self._session, self.table
        judge, say = session.referee(), table.ui.say
        books = judge.books
        if self._reminder:
            table.ui.page(self._reminder[0], screen.wrap(self._reminder[1]), "keys_result")
            return
        rows = [self._seat_row(seat) for seat in range(SEATS)]
        if self._is_over:
            winners = () if books[row.DRAWN] else judge.setup.side(books[row.WINNER])
            rows += [words.seat_name(session, seat) + " ✓" for seat in winners]
            table.ui.page(say(judge.result(), books[row.ROUND]), rows, "keys_result")
        elif judge.is_voting():
            waiting = " ".join(str(session.places[seat] + 1) for seat in judge.yet_to_vote())
            table.ui.page(say("vote_title"), screen.wrap(say("vote", waiting)), "keys_vote")
        else:
            notes = self._notes()
            if self._first_note >= len(notes):
                self._first_note = 0
            if len(notes) > _NOTE_ROWS:
                table.ui.set_alarm(_NOTES_MS)  # they take turns
            else:
                notes += [say("hint_end"), say("hint_hold")]
            title = say("turn", words.seat_name(session, books[row.ON_TURN]), books[row.ROUND])
            table.ui.page(title, rows + notes[self._first_note :], "keys_board")
