"""Times the usual way of reading six pads, on the same simulator."""

import re
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.latency.play import light_ms
from crewtable.profile import load_profile
from crewtable.sim.board import Board
from crewtable.sim.esp32 import Esp32, Flash
from crewtable.sim.parts.tags import Ntag213
from crewtable.sim.table import card_uid

FIRMWARE = Path(__file__).with_name("firmware")
SEATS = 4
# The loop keeps no memory of time, so a pause of a sweep or two is as good as a longer one.
BETWEEN_CARDS_MS = (100, 300)


def _driver_files(peer: Path | None) -> dict[str, bytes]:
    if not peer:
        return {"/driver.py": (FIRMWARE / "usual.py").read_bytes()}
    # Its wait loop misses the chip's flags. Repaired, it ends at a reply or the timeout.
    source = (peer / "mfrc522.py").read_bytes()
    repaired, repairs = re.subn(rb"if ~\(\(i .*:", b"if not i or n & (wait_irq | 1):", source)
    if repairs != 1:
        raise RuntimeError(f"{peer}/mfrc522.py does not have the wait loop that needs repair.")
    return {"/driver.py": (FIRMWARE / "peer.py").read_bytes(), "/mfrc522.py": repaired}


def baseline_times(plays: int, seed: int, peer: Path | None = None) -> list[float]:
    """Four players lay cards, which rest until the trick is gathered."""
    profile, flash, random = load_profile("table"), Flash(), Random(seed)
    flash.write_files(
        {
            "/main.py": (FIRMWARE / "main.py").read_bytes(),
            "/profile.json": profile.model_dump_json().encode(),
            **_driver_files(peer),
        }
    )
    board, times, seat = Board(profile, seed=seed), [], 0
    with Esp32(board, flash, "micropython", seed=seed, interpreter_time=True) as esp32:
        esp32.power_on()
        esp32.run_until(lambda: board.fields_on == len(board.pads), 20_000)
        esp32.run(500)
        for play in range(plays):
            if play % SEATS == 0:
                seat = random.randrange(SEATS)
                for pad in board.pads:
                    pad.clear()
            esp32.run(random.uniform(*BETWEEN_CARDS_MS))
            card = Ntag213(card_uid(str(play)))
            lay = partial(board.pads[(seat + play) % SEATS].place, card)
            times.append(light_ms(board, esp32.run_until, lay, lambda: True))
    return times
