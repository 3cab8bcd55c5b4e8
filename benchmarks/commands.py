"""Times `crewtable` as users run it, from the start of the process to its end."""

import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

CREWTABLE = Path(sys.executable).with_name("crewtable")
VECTORS = Path(__file__).parents[1] / "tests/vectors"
# Containers often set these. Users have cached bytecode and buffered output.
USERS_ENVIRONMENT = {
    name: value
    for name, value in os.environ.items()
    if name not in ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED")
}
# A process inherits its parent's peak memory, so a small one starts the command.
STARTER = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(time.perf_counter() - started, peak / (2**20 if sys.platform == "darwin" else 2**10))
"""


class Cost(NamedTuple):
    seconds: float
    peak_mb: float  # of the largest process


def vector_lines(name: str) -> list[str]:
    return (VECTORS / f"{name}.jsonl").read_text(encoding="utf-8").splitlines(keepends=True)


def command_cost(*arguments: str | Path, runs: int = 3) -> Cost:
    """The median of some runs."""
    command = [sys.executable, "-c", STARTER, str(CREWTABLE), *map(str, arguments)]
    outputs = [subprocess.check_output(command, env=USERS_ENVIRONMENT) for _ in range(runs)]
    return sorted(Cost(*map(float, output.split())) for output in outputs)[runs // 2]


def command_seconds(*arguments: str | Path, runs: int = 3) -> float:
    return command_cost(*arguments, runs=runs).seconds
