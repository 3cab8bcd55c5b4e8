"""Five players who pass their hands over the pads, each at their own pace and without looking."""

import re
from functools import partial
from random import Random

from benchmarks.latency.play import ANSWER_MS
from crewtable.games.crew.missions import campaign_missions
from crewtable.games.crew.players import Crew
from crewtable.games.crew.solver.deals import winnable_deal
from crewtable.sim.people import Seat
from crewtable.sim.table import VirtualTable
from crewtable_core.tricks import cards

Range = tuple[float, float]

SEATS = 5
BRISK_TAP_MS = (150, 250)
BRISK_GAP_MS = (100, 400)
NO_GAP = (0, 0)
TAPS_MS = (10, 15, 20, 25, 30, 40, 50, 60, 70, 80, 90, 100, 120, 150, 200)
FLAWLESS_DEALS = 3
CLEARING_MS = 600


class TimedDeal:
    def __init__(self, table: VirtualTable, seed: int) -> None:
        self._table = table
        self._random = Random(seed)
        self._setup = winnable_deal(campaign_missions()[1], SEATS, str(seed))
        self._laid: dict[Seat, tuple[float, int]] = {}  # when, and the seat's answers until then
        self._answers_ms: list[float] = []
        table.board.leds.on_write.append(self._note_answers)
        crew = Crew(table, self._setup)
        crew.sit_down()
        crew.choose_mission()

    def brisk_answers_ms(self) -> list[float]:
        self._answers_ms = []
        if not self._is_flawless(BRISK_TAP_MS, BRISK_GAP_MS):
            raise RuntimeError("A brisk tap was missed.")
        return self._answers_ms

    def shortest_tap_ms(self) -> int:
        for ms in TAPS_MS:
            if all(self._is_flawless((ms, ms), NO_GAP) for _ in range(FLAWLESS_DEALS)):
                return ms
        raise RuntimeError("Even the longest taps were missed.")

    def whole_deal_s(self, tap_ms: float) -> float:
        """From the first card until the screen has moved on. A missed card means another go."""
        table = self._table
        for _ in range(FLAWLESS_DEALS):
            self._open()
            start_ms = table.now_ms
            self._scan(self._setup.hands, (tap_ms, tap_ms), NO_GAP)
            if table.wait_until(lambda: "Deal" not in table.screen.glance()[0], ANSWER_MS):
                return (table.now_ms - start_ms) / 1000
            table.keys.left()
        raise RuntimeError(f"Taps of {tap_ms} ms never made a whole deal.")

    def _open(self) -> None:
        self._table.keys.right()
        self._table.wait(CLEARING_MS)

    def _is_flawless(self, tap_ms: Range, gap_ms: Range) -> bool:
        """It keeps the last card back, so that the screen still shows the counts."""
        hands = [*self._setup.hands[:-1], self._setup.hands[-1][:-1]]
        self._open()
        self._scan(hands, tap_ms, gap_ms)
        self._table.wait(100)
        counts = re.findall(r"\d:(\d+)", self._table.screen.text)
        self._table.keys.left()
        return list(map(int, counts)) == list(map(len, hands))

    def _scan(self, hands: list[bytes], tap_ms: Range, gap_ms: Range) -> None:
        """Seats that share a pad take turns. The others start out of step, and all at once."""
        table, clock, between = self._table, self._table.board.clock, self._random.uniform
        free_ms = {seat.place: table.now_ms + between(0, tap_ms[1]) for seat in table.seats}
        for seat, hand in zip(table.seats, hands, strict=True):
            for card in map(cards.name, hand):
                start_ms = free_ms[seat.place]
                end_ms = start_ms + between(*tap_ms)
                clock.at(1000 * start_ms, partial(self._lay, seat, card))
                clock.at(1000 * end_ms, partial(seat.lift, card))
                free_ms[seat.place] = end_ms + between(*gap_ms)
        table.wait(max(free_ms.values()) - table.now_ms)

    def _lay(self, seat: Seat, card: str) -> None:
        self._laid[seat] = self._table.now_ms, seat.answers
        seat.place.put(card)

    def _note_answers(self) -> None:
        for seat, (laid_ms, answers) in list(self._laid.items()):
            if seat.answers != answers and seat.is_flashing:
                self._answers_ms.append(self._table.now_ms - laid_ms)
                del self._laid[seat]
