"""`sim --play` and `demo` as whole commands, in real time."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.commands import command_seconds, vector_lines

RECORDS = 3


def measure() -> Iterator[tuple[str, float]]:
    lines = vector_lines("table")
    with TemporaryDirectory() as folder:

        def play_s(records: list[str], runtime: str) -> float:
            path = Path(folder, "records.jsonl")
            path.write_text("".join(records), encoding="utf-8")
            return command_seconds("sim", "--play", path, "--runtime", runtime, runs=1)

        yield "play_s", play_s(lines[:RECORDS], "cpython")
        yield "play_10x_s", play_s(lines[:RECORDS] * 10, "cpython")
        yield "play_micropython_s", play_s(lines[:RECORDS], "micropython")
    yield "demo_s", command_seconds("demo", runs=1)
    yield "help_ms", 1000 * command_seconds("--help")
