"""A crew that acts out a record at a virtual table, with cards and buttons alone."""

import copy
from collections.abc import Iterator
from contextlib import contextmanager

from crewtable.errors import CrewtableError
from crewtable.games import Record, Staging
from crewtable.games.crew import game, records
from crewtable.games.crew.game import task_name
from crewtable.games.crew.missions import campaign_missions
from crewtable.link.client import Refused
from crewtable.sim.people import ANSWER_MS, Place
from crewtable.sim.table import VirtualTable
from crewtable_core import fields
from crewtable_core.games.crew import preparation, verbs
from crewtable_core.games.crew.attempt import Attempt
from crewtable_core.games.crew.files import CUSTOM_MISSIONS
from crewtable_core.games.crew.mission import DEAD_ZONE, Mission
from crewtable_core.games.crew.setup import Setup
from crewtable_core.tricks import actions, cards, phases
from crewtable_core.tricks.deal import JARVIS_ROW, NOBODY

CARDS = {card.name: card.code for card in game.CARDS}


class Crew:
    """Sits at the table's first seats. It follows the game in its head, as players do."""

    def __init__(self, table: VirtualTable, setup: Setup) -> None:
        if setup.seats > len(table.seats):
            raise CrewtableError(f"This profile has {len(table.seats)} seats, not {setup.seats}.")
        self.table = table
        self.setup = setup
        in_view = copy.copy(setup)
        in_view.tasks = bytearray()
        self.attempt = Attempt(in_view)
        self._is_auditing = False

    def place(self, seat: int) -> Place:
        return self.table.centre if seat == self.setup.jarvis else self.table.seat(seat).place

    # Before the deal

    def sit_down(self) -> None:
        table, setup = self.table, self.setup
        seated = ["middle" in seat.token for seat in table.seats]
        same_seats = seated == [seat < setup.seats for seat in range(len(seated))]
        if same_seats and setup.seats > 3:  # with three lit, one of them may be JARVIS
            return
        table.keys.menu("Crew and seats")
        for seat in range(setup.seats):
            if seat != setup.jarvis:
                table.seat(seat).press()
        table.keys.right()
        if setup.jarvis != NOBODY:
            table.seat(setup.jarvis).press()

    def choose_mission(self) -> None:
        keys, setup, number = self.table.keys, self.setup, self.setup.mission.number
        options = {"Hands:": "scanned" if setup.hands else "unscanned", "Tasks:": "cards"}
        if setup.seats == 3 and setup.jarvis == NOBODY:
            options["Hard variant:"] = "on" if setup.hard else "off"
        keys.left()
        for label, wanted in options.items():
            items = [row.split() for row in self.table.screen.rows]
            is_set = any(item[:1] == label.split()[:1] and item[-1] == wanted for item in items)
            if not is_set and keys.highlight(label).split()[-1] != wanted:
                keys.right()
        keys.left()
        if self.table.screen.rows[0].replace(",", " ").split()[:2] != ["Mission", str(number)]:
            group = min((number - 1) // 10 * 10, len(campaign_missions()))
            first = number if group == len(campaign_missions()) else group + 1
            keys.menu("Choose mission", f"{first} -", f"Mission {number}")

    # The deal

    def deal(self) -> None:
        self.table.keys.right()
        setup = self.setup
        if not setup.hands:
            self.place(setup.commander).tap("R4")
            if self.place(setup.commander) is self.table.centre:
                self.table.seat(setup.commander).press()
            return
        seats = [seat for seat in range(setup.seats) if seat != setup.jarvis]
        if setup.jarvis != NOBODY:
            rows = setup.hands[setup.jarvis]
            self._scan({setup.jarvis: rows[JARVIS_ROW:] + rows[:JARVIS_ROW]})
        if self.place(seats[0]) is not self.table.centre:
            self._scan({seat: setup.hands[seat] for seat in seats})
            return
        for seat in seats:
            if not self.table.seat(seat).has_turn:
                self.table.seat(seat).press()
            self._scan({seat: setup.hands[seat]})

    def _scan(self, hands: dict[int, bytes]) -> None:
        """All at once, each going on to the next card when the screen has counted this one."""
        for count in range(1, max(map(len, hands.values())) + 1):
            held = {
                s: cards.name(hand[count - 1]) for s, hand in hands.items() if hand[count - 1 :]
            }
            for seat, card in held.items():
                self.place(seat).ready_for(card)
            for seat, card in held.items():
                self.place(seat).put(card)
            self._await_counts(
                {f"{'J' if s == self.setup.jarvis else s + 1}:{count}" for s in held}
            )
            self.table.gather()

    def _await_counts(self, counts: set[str]) -> None:
        def counted() -> bool:
            title, *rows = self.table.screen.glance()
            return "Deal" not in title or counts.issubset(" ".join(rows).split())

        self.table.wait_until(lambda: "Deal" in self.table.screen.glance()[0], ANSWER_MS)
        self.table.wait_until(counted, ANSWER_MS)

    def turn_up_tasks(self) -> None:
        in_view, judge = self.attempt.setup.tasks, self.attempt.referee
        while judge.phase == preparation.REVEALING and len(in_view) < len(self.setup.tasks):
            task = self.setup.tasks[len(in_view)]
            self.table.centre.tap(task_name(task))
            in_view.append(task)
            judge.reveal(task)

    # The attempt

    def act(self, action: records.Action) -> str | None:
        """Does what people would. Returns the refusal, if it is a mistake that nobody can make."""
        self.turn_up_tasks()
        seat, verb, card, _ = action
        judge = self.attempt.referee
        can_lay = verb == actions.PLAY and self._counts_as_a_play(seat, card)
        was_passing = judge.phase == phases.PASSING
        undone = self.attempt.last_action() if verb == actions.UNDO else None
        refusal = self.attempt.act(*action)
        if undone and was_passing and undone[1] == actions.PASS and not self.setup.hands:
            return None  # one press passes for all, and one undo has taken that back
        if refusal and not can_lay:
            return refusal
        if verb != actions.PLAY:
            self._act_otherwise(action)
            return None
        place = self.place(seat)
        place.lay(cards.name(card))
        if refusal or place is self.table.centre:
            place.lift(cards.name(card))
        if not refusal and not judge.trick:
            self.table.gather()
        return None

    def _counts_as_a_play(self, seat: int, card: int) -> bool:
        judge = self.attempt.referee
        unlogged = phases.OVER, preparation.REVEALING, phases.PASSING
        if judge.phase in unlogged or judge.hands.is_played(card):
            return False
        if self.table.seat(seat).place is not self.table.centre:
            return True
        if not self.setup.hands:
            return seat == judge.turn
        face_down = seat == self.setup.jarvis and card in judge.hands.beneath.values()
        return face_down or bool(judge.hands.may_hold(seat, card))

    def _act_otherwise(self, action: records.Action) -> None:
        table, keys, judge = self.table, self.table.keys, self.attempt.referee
        seat, verb, first, second = action
        match verb:
            case verbs.TAKE:
                self.place(seat).tap(task_name(first))
            case actions.RADIO:
                picks = not (self.setup.hands or judge.mission.options & DEAD_ZONE)
                for _ in range(second if picks else 1):
                    table.seat(seat).press()
                self.place(seat).tap(cards.name(first))
            case actions.PASS if self.setup.hands:
                self.place(seat).tap(cards.name(first))
            case actions.PASS if judge.phase != phases.PASSING:
                keys.right()
            case verbs.CHOOSE:
                table.seat(first).press()
            case verbs.GIVE:
                table.seat(second).press()
            case verbs.ANNOUNCE:
                table.seat(seat).press()
            case verbs.ROLES:
                table.seat(first).press()
                table.seat(second).press()
            case verbs.DISTRESS:
                keys.menu("Distress signal", f"Pass to the {'right' if first else 'left'}")
            case verbs.HANDOVER:
                keys.menu("Hand over", cards.name(first), f"Seat {second + 1}")
            case verbs.SWAP | verbs.MOVE:
                change = "Swap" if verb == verbs.SWAP else "Move"
                keys.menu(change, cards.name(first), cards.name(second))
            case actions.AUDIT:
                self._audit(seat, first)
            case actions.UNDO | actions.GIVE_UP | verbs.ABANDON:
                self._confirm({actions.UNDO: "Undo", actions.GIVE_UP: "Give"}.get(verb, "Abandon"))

    def _audit(self, seat: int, card: int) -> None:
        if not self._is_auditing:
            self.table.keys.middle()
            self._is_auditing = True
        if card:
            if self.place(seat) is self.table.centre:
                self.table.seat(seat).press()
            self.place(seat).tap(cards.name(card))

    def _confirm(self, label: str) -> None:
        self.table.gather()
        self.table.keys.menu(label)
        self.table.keys.right()
        self._is_auditing = False

    def move_on(self) -> bool:
        """Files the attempt. True if it was still open, and had to be given up for that."""
        self.turn_up_tasks()
        is_open = self.attempt.referee.phase != phases.OVER
        self.table.gather()
        if is_open:
            self._confirm("Give up")
        self.table.keys.right()
        return is_open


def seat_crew(table: VirtualTable, setup: Setup) -> Crew:
    """Leads from the screen between attempts to the end of the deal."""
    crew = Crew(table, setup)
    crew.sit_down()
    crew.choose_mission()
    crew.deal()
    return crew


@contextmanager
def _mission_on_table(table: VirtualTable, mission: Mission) -> Iterator[None]:
    """A record's own mission is pushed for the time of its attempt."""
    built_in = campaign_missions().get(mission.number)
    with table.link() as link:
        try:
            stored = link.get_file(CUSTOM_MISSIONS)
        except Refused:
            stored = b""
        wanted = b"" if built_in and built_in.encoded == mission.encoded else mission.encoded
        wanted = wanted and fields.pack([wanted])
        if wanted != stored:
            link.put_file(CUSTOM_MISSIONS, wanted)
    yield
    if wanted != stored:
        with table.link() as link:
            link.put_file(CUSTOM_MISSIONS, stored)


def play(table: VirtualTable, record: Record) -> Staging:
    setup, steps = records.read_record(record)
    with _mission_on_table(table, setup.mission):
        crew = seat_crew(table, setup)
        refusals = [crew.act(step) for step in steps]
        stopped_early = crew.move_on()
    played = [index for index, refusal in enumerate(refusals) if not refusal]
    unplayable = {index: refusal for index, refusal in enumerate(refusals) if refusal}
    return Staging(played, unplayable, stopped_early)
