"""The MFRC522's countdown timer."""

import math

from crewtable.sim.parts.air import CARRIER_MHZ
from crewtable.sim.parts.mfrc522 import registers as reg

AUTO_START, AUTO_RESTART = 0x80, 0x10  # in T_MODE
EVEN_PRESCALER = 0x10  # in DEMOD


class Timer:
    def __init__(self, values: bytearray) -> None:
        self.due_us = math.inf
        self._values = values
        self._tick_us = self._period_us = 1.0
        self._stopped_at = 0

    @property
    def running(self) -> bool:
        return self.due_us != math.inf

    def start(self, now_us: float) -> None:
        values = self._values
        prescaler = (values[reg.T_MODE] & 0x0F) << 8 | values[reg.T_PRESCALER]
        reload = values[reg.T_RELOAD_HIGH] << 8 | values[reg.T_RELOAD_LOW]
        divisor = 2 * prescaler + (2 if values[reg.DEMOD] & EVEN_PRESCALER else 1)
        self._tick_us = divisor / CARRIER_MHZ
        self._period_us = self._tick_us * (reload + 1)
        self.due_us = now_us + self._period_us

    def stop(self, now_us: float) -> None:
        self._stopped_at = self.count(now_us)
        self.due_us = math.inf

    def count(self, now_us: float) -> int:
        if not self.running:
            return self._stopped_at
        return min(max(0, math.ceil((self.due_us - now_us) / self._tick_us) - 1), 0xFFFF)

    def expire(self, now_us: float) -> None:
        """Notes that it has run out, once or many times, by `now_us`."""
        self._values[reg.COM_IRQ] |= reg.TIMER_IRQ
        if self._values[reg.T_MODE] & AUTO_RESTART:
            self.due_us += ((now_us - self.due_us) // self._period_us + 1) * self._period_us
        else:
            self._stopped_at, self.due_us = 0, math.inf
