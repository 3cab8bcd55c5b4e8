"""The dealer and the automatic players of The Crew. They use cards and buttons, as people do.

They follow the game by the link's public view, so whatever a visitor does in the table's menus,
such as an undo, reaches them too. The hands are theirs alone to know.
"""

import re
from contextlib import suppress
from copy import copy, deepcopy
from itertools import count
from math import inf
from typing import NamedTuple

from crewtable.errors import CrewtableError
from crewtable.games.crew import board, game, tactics
from crewtable.games.crew.missions import CARDS, campaign_missions
from crewtable.games.crew.players import Crew
from crewtable.games.crew.records import Action
from crewtable.games.crew.solver import random_deals, winnable_deal
from crewtable.sim.paced import PacedTable
from crewtable.sim.people import Place
from crewtable_core.games import crew
from crewtable_core.games.crew import attempt, preparation, verbs
from crewtable_core.games.crew.mission import DRAFT
from crewtable_core.games.crew.referee import Referee
from crewtable_core.games.crew.setup import Setup
from crewtable_core.tricks import actions, cards, phases
from crewtable_core.tricks.referee import NOT_PASSED

MISSIONS = len(campaign_missions())
DEALING_S = 2.0
THINKING_S = 0.3
DEEPEST_MENU = 6
CARD_STAYS_MS = 700  # how long a refused or radioed card lies on its pad
BETWEEN_MOVES_MS = 800
AFTER_TRICK_MS = 1600
BEFORE_FIRST_CARD_MS = 3000  # time to think of a distress signal
AFTER_RESULT_MS = 6000
ASKING_LIGHTS = {"top", "bottom"}
DEAL_TITLE = re.compile(r" M(\d+) (Deal|Geben)")


class Unfamiliar(CrewtableError):
    """The dealer cannot find the way through the table's menus."""


class Wish(NamedTuple):
    mission: int = 1
    players: int = 4
    seating: str = "one"  # the seats that the visitor plays: "one", "all" or "none"


class Company:
    def __init__(self, table: PacedTable, seed: int) -> None:
        self.table = table
        self.wish = Wish()
        self.judge: Referee | None = None  # knows every hand; None unless our deal is in play
        self._seeds = (f"{seed}/{number}" for number in count())
        self._crew: Crew | None = None
        self._view = b""
        self._passed: dict[tuple[int, int], int] = {}  # by trick and seat; the view hides them

    def is_visitors(self, seat: int) -> bool:
        return self.wish.seating == "all" or (self.wish.seating == "one" and seat == 0)

    def visitors_hands(self) -> dict[int, list[int]]:
        if not (judge := self.judge):
            return {}
        seats = filter(self.is_visitors, range(judge.setup.seats))
        return {seat: board.held(judge, seat) for seat in seats}

    def drafting_seat(self) -> int | None:
        """The visitor's seat that is to pick a task now, if there is one."""
        judge = self.judge
        if not judge or judge.phase != preparation.ASSIGNING or not self.is_visitors(judge.turn):
            return None
        return judge.turn if judge.mission.assignment == DRAFT else None

    # Following the game

    def see(self, view: bytes) -> None:
        if view != self._view:
            self._view = view
            self.judge = self._with_hands(view[1:]) if view[:1] == bytes([crew.GAME]) else None

    def _with_hands(self, body: bytes) -> Referee | None:
        public, log = attempt.decode(body)
        if not self._crew or not self._crew.setup.tasks.startswith(public.tasks):
            return None
        setup = copy(self._crew.setup)
        setup.tasks = public.tasks
        judge = Referee(setup)
        for seat, verb, first, second in actions.decode(log):
            if verb == actions.PASS:
                first = self._passed.get((judge.tricks, seat), cards.NO_CARD)
            if seat >= setup.seats or judge.act(seat, verb, first, second):
                return None
        return judge if setup.mission.encoded == public.mission.encoded else None

    def _has_menu_open(self) -> bool:
        return not self.table.screen.glance()[-1].startswith(("Menu", "Menü"))

    def asked_to_deal(self) -> int | None:
        """The mission, once somebody has pressed Start."""
        title = DEAL_TITLE.match(self.table.screen.glance()[0])
        return int(title[1]) if title else None

    # Dealing

    def deal(self, wish: Wish) -> None:
        """Ends what is under way, and scans a new deal."""
        self.wish, self.judge, self._passed = wish, None, {}
        self._crew = Crew(self.table, self._shuffle())
        try:
            with self.table.hurrying():
                self._set_up(self._crew)
        except CrewtableError as error:
            if self.table.esp32.traceback or self.table.esp32.crashes:
                raise
            raise Unfamiliar(str(error)) from error

    def _set_up(self, players: Crew) -> None:
        def scan() -> bool:
            players.deal()
            self.table.settle()
            return not self.asked_to_deal()

        self.table.gather()
        if self._is_scanning_for(players.setup) and scan():
            return
        self._to_lobby()
        players.sit_down()
        players.choose_mission()
        if not scan():
            raise CrewtableError("The table does not know the dealer's cards.")

    def _is_scanning_for(self, setup: Setup) -> bool:
        counts = [f"{'J' if s == setup.jarvis else s + 1}:0" for s in range(setup.seats)]
        shown = re.findall(r"\w:\d+", self.table.screen.text)
        return shown == counts and self.asked_to_deal() == setup.mission.number

    def _shuffle(self) -> Setup:
        asked = campaign_missions()[self.wish.mission], self.wish.players, next(self._seeds)
        with suppress(CrewtableError):
            return winnable_deal(*asked, seconds=DEALING_S)
        return next(random_deals(*asked))

    def _to_lobby(self) -> None:
        table, keys = self.table, self.table.keys
        for _ in range(DEEPEST_MENU):
            table.settle()
            if self._has_menu_open():
                keys.left()
        if self._view[:1] != bytes([crew.GAME]):
            return
        if game.summarise(self._view[1:]).result == "open":
            keys.left()
            misdealt = table.screen.shows("Misdeal")  # then it does not count as an attempt
            keys.choose("Misdeal" if misdealt else "Give up")
            if not misdealt:
                keys.right()
        keys.right()

    # Playing

    def pause_ms(self) -> int:
        """How long the table is left as it is now."""
        judge = self.judge
        if not judge or judge.phase == preparation.REVEALING:
            return 0
        if judge.phase == phases.OVER:
            return AFTER_RESULT_MS
        if judge.may_signal_distress():
            return BEFORE_FIRST_CARD_MS
        return AFTER_TRICK_MS if judge.tricks and not judge.trick else BETWEEN_MOVES_MS

    def tidy(self, still_ms: float = inf) -> None:
        """Lifts the cards that have been seen for long enough. An open trick stays."""
        judge, staying = self.judge, bytearray()
        if judge:
            lingers = judge.phase == phases.OVER or still_ms < AFTER_TRICK_MS
            staying = judge.trick or (judge.last_trick if lingers else staying)
        if still_ms >= CARD_STAYS_MS:
            self.table.gather(but=map(cards.name, staying))

    def take_turn(self) -> bool:
        """Does one thing, if the game waits for the dealer or an automatic player."""
        judge, table = self.judge, self.table
        if not (judge and self._crew) or self._has_menu_open():
            return False
        automatic = [seat for seat in range(judge.setup.seats) if not self.is_visitors(seat)]
        awaited = [seat for seat in tactics.awaited(judge) if seat in automatic]
        if judge.phase == preparation.REVEALING:
            table.centre.tap(game.task_name(self._crew.setup.tasks[len(judge.tasks.cards)]))
        elif judge.phase == phases.OVER and self.wish.seating == "none":
            won = judge.result == "won"
            self.deal(self.wish._replace(mission=(self.wish.mission + won - 1) % MISSIONS + 1))
        elif (awaited or judge.tricks) and self._radio(judge, automatic):
            pass
        elif awaited:
            knowing = deepcopy(judge)
            knowing.tasks.cards = list(self._crew.setup.tasks)  # the solver needs them all
            self._act(tactics.move(knowing, awaited[0], THINKING_S))
        else:
            return False
        return True

    def _radio(self, judge: Referee, seats: list[int]) -> bool:
        for seat in seats:
            if card := tactics.radio_card(judge, seat):
                self.table.seat(seat).press()
                self.place(seat).tap(cards.name(card))
                return True
        return False

    def _act(self, action: Action) -> None:
        seat, verb, first, second = action
        if verb in (actions.PLAY, actions.PASS):
            self.lay(seat, cards.name(first))
        elif verb == verbs.TAKE:
            self.place(seat).tap(game.task_name(first))
        else:
            named = {
                verbs.ANNOUNCE: [seat],
                verbs.CHOOSE: [first],
                verbs.GIVE: [second],
                verbs.ROLES: [first, second],
            }
            for pressing in named[verb]:
                self.table.seat(pressing).press()

    def place(self, seat: int) -> Place:
        return self._crew.place(seat) if self._crew else self.table.seat(seat).place

    def show(self, place: Place, name: str) -> None:
        """Lays a card of another game."""
        self.tidy()
        self.table.lay_face_up(place, name)

    def lay(self, seat: int, name: str) -> None:
        judge, place = self.judge, self.place(seat)
        self.tidy()
        if judge and judge.phase == phases.PASSING:
            if judge.passed[seat] == NOT_PASSED:
                self._passed[judge.tricks, seat] = CARDS[name]
            place.tap(name)
        else:
            self.table.lay_face_up(place, name)
            lit = self.table.seat(seat)
            if judge and seat == judge.turn and lit.token == ASKING_LIGHTS:
                lit.press()  # the table asks whether the card is laid or only uncovered
