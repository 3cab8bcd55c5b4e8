"""Runs the virtual table on one thread: the visitor's moves, the company's, and the link."""

import queue
import threading
import time
from collections.abc import Collection
from contextlib import suppress
from html import escape
from itertools import count

from crewtable.errors import CrewtableError
from crewtable.games.crew.company import MISSIONS, Company, Unfamiliar, Wish
from crewtable.logbook.database import Logbook
from crewtable.sim.paced import PacedTable
from crewtable.web.channel import Channel
from crewtable.web.live import LiveView, Stopping
from crewtable.web.virtual import looks
from crewtable.web.virtual.practice import seat_practice_crew

MOST_WAITING_MOVES = 8
LINGER_S = 5.0  # the table runs on for this long after the last browser has left
NAP_S = 0.05
LINK_MS = 120  # a move is in the public view by then
RESTART_MS = 2500  # or, after a power cut, by then
VISITORS_PAUSE_MS = 3000  # after a button, for the card or key that may follow


class Stage:
    def __init__(self, live: LiveView, runtime: str, seed: int, speed: float = 1) -> None:
        self.live = live
        self.channel = Channel()
        self.wish = Wish()
        self.moves: Collection[str] = ()
        self._runtime, self._speed, self._seeds = runtime, speed, count(seed)
        self._asked: queue.Queue[str | Wish] = queue.Queue(MOST_WAITING_MOVES)
        self._stopping = threading.Event()
        self._wanted_until = 0.0
        self._has_shown_a_deal = False  # the first is made ready before anybody looks
        self._company: Company | None = None
        self._screen_shown: object = None
        self._table_shown: object = None
        self._fresh_ms = self._moved_ms = self._visitor_busy_ms = 0.0

    def ask(self, move: str | Wish) -> None:
        """From any thread. Raises queue.Full if moves come faster than hands could make them."""
        self._asked.put_nowait(move)
        self._wanted_until = time.monotonic() + LINGER_S

    def run(self, stopping: threading.Event) -> None:
        self._stopping = stopping
        with suppress(Stopping):
            while True:
                try:
                    self._run_a_table()
                except CrewtableError as error:
                    self._tell(f"{error}\nA new deal starts a new table.")
                    self.live.interrupt("The virtual table has stopped.")
                    self._await_wish()

    def _tell(self, note: str) -> None:
        self.channel.publish(lambda: {"note": escape(note)})

    def _nap(self) -> None:
        if self._stopping.wait(NAP_S):
            raise Stopping

    def _await_audience(self) -> None:
        while not self._stopping.is_set():
            if self.channel.has_audience or self.live.channel.has_audience:
                self._wanted_until = time.monotonic() + LINGER_S
            if time.monotonic() < self._wanted_until or not self._has_shown_a_deal:
                return
            self._nap()
        raise Stopping

    def _await_wish(self) -> None:
        while self._asked.empty() or not isinstance(asked := self._asked.get(), Wish):
            self._nap()
        self.wish = asked
        self._tell("")

    def _run_a_table(self) -> None:
        self._company, self.moves = None, ()
        self.live.see(b"")
        table = PacedTable(self._runtime, self._speed, self._show)
        try:
            with table.hurrying():
                table.switch_on()
                with table.link() as link, Logbook(self.live.logbook_path) as logbook:
                    seat_practice_crew(link, logbook)
            company = Company(table, next(self._seeds))
            company.deal(self.wish)
            self._company, self._screen_shown, self._visitor_busy_ms = company, None, 0
            self._has_moved(table)
            with suppress(Unfamiliar):
                self.live.follow(table.esp32.serial(), lambda: self._tend(company), is_new=True)
            self._tell("The dealer knows only The Crew's English menus, so this is a new table.")
        finally:
            table.esp32.power_off()

    def _has_moved(self, table: PacedTable, link_ms: float = LINK_MS) -> None:
        self._moved_ms, self._fresh_ms = table.now_ms, table.now_ms + link_ms

    def _tend(self, company: Company) -> None:
        table = company.table
        self._await_audience()
        company.see(self.live.view)
        table.wait(0)  # beats, and raises if the firmware has failed
        still_ms = table.now_ms - self._moved_ms
        if table.now_ms < self._fresh_ms:
            return
        if not self._asked.empty():
            self._obey(company, self._asked.get())
        elif mission := company.asked_to_deal():
            self._obey(company, self.wish._replace(mission=min(mission, MISSIONS)))
        else:
            company.tidy(still_ms)
            is_due = still_ms >= company.pause_ms() and table.now_ms >= self._visitor_busy_ms
            if is_due and company.take_turn():
                self.wish = company.wish
                self._has_moved(table)

    def _obey(self, company: Company, asked: str | Wish) -> None:
        table, is_button = company.table, False
        self._tell("")
        if isinstance(asked, Wish):
            self.wish = asked
            company.deal(asked)
        elif move := looks.moves(company).get(asked):
            move()
            is_button = asked.startswith(("key", "press"))
        self._has_moved(table, RESTART_MS if asked == "restart" else LINK_MS)
        self._visitor_busy_ms = table.now_ms + VISITORS_PAUSE_MS * is_button

    def _show(self) -> None:
        if not (company := self._company):
            return
        table, board = company.table, company.table.board
        parts = {"piezo": str(board.piezo.hz)}
        screen = board.oled.changes, board.oled.lit
        rest = company.judge, company.wish, board.leds.colours, [pad.tags for pad in board.pads]
        if screen != self._screen_shown:
            self._screen_shown = screen
            parts |= looks.screen_parts(table)
        if rest != self._table_shown:
            self._table_shown = rest
            self.moves = looks.moves(company).keys()
            parts |= looks.table_parts(company)
            self._has_shown_a_deal |= bool(company.judge)
        if last := self.live.last:
            parts["filed"] = f'<a href="/logbook/{last.number}">Replay the last attempt</a>'
        self.channel.publish(lambda: parts)
