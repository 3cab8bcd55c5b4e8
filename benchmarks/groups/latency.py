"""Card-to-light, modelled: virtual time on MicroPython, with interpreter time.

CREWTABLE_BENCH_SEED picks other games. CREWTABLE_PEER_DRIVER may name a checkout of
danjperron/micropython-mfrc522, to be timed beside the baseline.
"""

import os
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from unittest.mock import patch

from benchmarks.latency.baseline import baseline_times
from benchmarks.latency.play import TimedCrew, Times
from crewtable.profile import Profile, load_profile
from crewtable.sim import people
from crewtable.sim.board import DEFAULT_TIMING
from crewtable.sim.parts import air, tags
from crewtable.sim.table import VirtualTable
from crewtable.sim.timing import Timing

CREWS = 3
PLAYS_A_CREW = 36
MISTAKES = 0.5
VARIANT_PLAYS = 13
BASELINE_PLAYS = 60
HUMAN_PRESS_TICKS = 5  # the shortest possible press leaves no room for interpreter time


@contextmanager
def _table(profile: Profile, timing: Timing, seed: int) -> Iterator[VirtualTable]:
    table = VirtualTable(profile, "micropython", seed=seed, timing=timing, interpreter_time=True)
    with table, patch.object(people, "SHORT_PRESS_TICKS", HUMAN_PRESS_TICKS):
        yield table


def _play(profile: Profile, timing: Timing, seed: int, plays: int, mistakes: float = 0) -> Times:
    with _table(profile, timing, seed) as table:
        return TimedCrew(table, seed, mistakes).play(plays)


def _presses(profile: Profile, seed: int) -> list[float]:
    with _table(profile, DEFAULT_TIMING, seed) as table:
        return TimedCrew(table, seed).press_for_radio(VARIANT_PLAYS)


def _p99(times: list[float]) -> float:
    return quantiles(times, n=100, method="inclusive")[-1]


def _floor_ms(profile: Profile, timing: Timing) -> float:
    """Tag power-up, the shortest exchanges that give a whole UID (WUPA and READ), and the LEDs."""
    frames_us = air.WUPA.reader_us + tags.READ_PAGE_0.reader_us
    replies_us = air.Frame.of(bytes(2)).tag_us + air.Frame.of(bytes(18)).tag_us
    air_us = frames_us + replies_us + 2 * air.REPLY_DELAY_US + air.TURNAROUND_US
    return (timing.tag_power_up_us + air_us + profile.lights.count * timing.led_us) / 1000


def _variants(table: Profile) -> dict[str, tuple[Profile, Timing]]:
    one_field = table.model_copy(update={"power": table.power.model_copy(update={"fields": 1})})
    return {
        "spi_30us": (table, Timing(spi_call_us=30)),
        "spi_100us": (table, Timing(spi_call_us=100)),
        # The firmware sets 240 MHz, so an interpreter at two thirds of the speed stands for 160.
        "160mhz": (table, Timing(pystones_per_s=DEFAULT_TIMING.pystones_per_s * 160 / 240)),
        "one_field": (one_field, DEFAULT_TIMING),
        "box": (load_profile("box"), DEFAULT_TIMING),
        "pn532": (load_profile("box-pn532"), DEFAULT_TIMING),
    }


def measure() -> Iterator[tuple[str, float]]:
    seed = int(os.environ.get("CREWTABLE_BENCH_SEED", 1000))
    peer, table = os.environ.get("CREWTABLE_PEER_DRIVER"), load_profile("table")
    with ProcessPoolExecutor() as pool:
        crews = [
            pool.submit(_play, table, DEFAULT_TIMING, seed + crew, PLAYS_A_CREW, MISTAKES)
            for crew in range(CREWS)
        ]
        baseline = pool.submit(baseline_times, BASELINE_PLAYS, seed)
        variants = {
            name: pool.submit(_play, *variant, seed, VARIANT_PLAYS)
            for name, variant in _variants(table).items()
        }
        presses = pool.submit(_presses, table, seed)
        peers = [pool.submit(baseline_times, BASELINE_PLAYS, seed, Path(peer))] if peer else []

        in_turn = [ms for crew in crews for ms in crew.result().in_turn]
        any_pad = [ms for crew in crews for ms in crew.result().out_of_turn]
        yield "median_ms", median(in_turn)
        yield "p99_ms", _p99(in_turn)
        yield "any_pad_median_ms", median(any_pad)
        yield "any_pad_p99_ms", _p99(any_pad)
        yield "baseline_median_ms", median(baseline.result())
        yield "speedup", median(baseline.result()) / median(in_turn)
        yield "floor_ms", _floor_ms(table, DEFAULT_TIMING)
        yield "floor_ratio", median(in_turn) / _floor_ms(table, DEFAULT_TIMING)
        for name, variant in variants.items():
            yield f"median_{name}_ms", median(variant.result().in_turn)
        yield "button_median_ms", median(presses.result())
        for times in peers:
            yield "peer_median_ms", median(times.result())
            if median(baseline.result()) > median(times.result()):
                raise RuntimeError("The baseline is slower than the driver that it stands for.")
