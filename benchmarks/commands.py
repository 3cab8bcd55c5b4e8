"""Times `crewtable` as users run it, from the start of the process to its end."""

import subprocess
import sys
from pathlib import Path
from time import perf_counter

CREWTABLE = Path(sys.executable).with_name("crewtable")
VECTORS = Path(__file__).parents[1] / "tests/vectors"


def vector_lines(name: str) -> list[str]:
    return (VECTORS / f"{name}.jsonl").read_text(encoding="utf-8").splitlines(keepends=True)


def command_seconds(*arguments: str | Path, runs: int = 3) -> float:
    """The median of some runs."""
    times = []
    for _ in range(runs):
        started = perf_counter()
        subprocess.run([CREWTABLE, *arguments], stdout=subprocess.DEVNULL, check=True)
        times.append(perf_counter() - started)
    return sorted(times)[runs // 2]
