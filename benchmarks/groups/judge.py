"""`crewtable judge --json` as a whole command, on 10,000 of the test vectors."""

from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.commands import command_seconds, vector_lines

RECORDS = 10_000


def measure() -> Iterator[tuple[str, float]]:
    lines = vector_lines("scanned") + vector_lines("unscanned") + vector_lines("wins")
    with TemporaryDirectory() as folder:
        path = Path(folder, "records.jsonl")
        path.write_text("".join(islice(cycle(lines), RECORDS)), encoding="utf-8")
        yield "records_per_s", RECORDS / command_seconds("judge", path, "--json")
