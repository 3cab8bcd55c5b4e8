"""The `logs` commands, each as a whole, on 10,000 attempts from one table and on 100,000."""

import json
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.commands import command_cost, command_seconds, vector_lines
from crewtable.logbook.database import Logbook

SIZES = {"": 10_000, "_10x": 100_000}
CAMPAIGN = 200  # attempts


def _write_export(path: Path, count: int) -> None:
    records = [json.loads(line) for line in vector_lines("wins")]
    lost = next(
        r for r in map(json.loads, vector_lines("plain")) if r["expect"]["result"] == "lost"
    )
    with path.open("w", encoding="utf-8") as file:
        for serial, record in enumerate([*islice(cycle(records), count - 1), lost], 1):
            logged = {"table": "a1", "serial": serial, "campaign": (serial - 1) // CAMPAIGN}
            print(json.dumps(record | {"id": None, "logged": logged}), file=file)


def _figures(folder: Path, size: str, count: int) -> Iterator[tuple[str, float]]:
    export, path = folder / "export.jsonl", folder / "logbook.sqlite"
    logs: tuple[str | Path, ...] = "logs", "--logbook", path
    _write_export(export, count)
    streams: dict[str, list[str | Path]] = {
        "import": ["import", export],
        "import_known": ["import", export],
        "merge_known": ["import", path],
        "export": ["export"],
        "csv": ["export", "--format", "csv"],
    }
    for name, arguments in streams.items():
        cost = command_cost(*logs, *arguments, runs=1)
        yield f"{name}{size}_per_s", count / cost.seconds
        if name in ("import", "export"):
            yield f"{name}_peak{size}_mb", cost.peak_mb
    reports = {name: [name] for name in ("list", "stats", "campaign", "show")}
    reports |= {"show_won": ["show", "1"], "all_campaigns": ["campaign", "--all"]}
    for name, words in reports.items():
        yield f"{name}{size}_ms", 1000 * command_seconds(*logs, *words)
    with Logbook(path) as logbook, logbook.transaction() as connection:
        connection.execute("UPDATE attempts SET campaign = 0")
    yield f"long_campaign{size}_ms", 1000 * command_seconds(*logs, "campaign")


def measure() -> Iterator[tuple[str, float]]:
    for size, count in SIZES.items():
        with TemporaryDirectory() as folder:
            yield from _figures(Path(folder), size, count)
