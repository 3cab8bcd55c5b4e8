"""The `logs` commands, each as a whole, on a logbook of 100,000 attempts from one table."""

import json
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.commands import command_seconds, vector_lines

ATTEMPTS = 100_000


def measure() -> Iterator[tuple[str, float]]:
    records = islice(cycle(map(json.loads, vector_lines("wins"))), ATTEMPTS)
    with TemporaryDirectory() as folder:
        export, logs = Path(folder, "a.jsonl"), ("logs", "--logbook", f"{folder}/logbook.sqlite")
        with export.open("w", encoding="utf-8") as file:
            for serial, record in enumerate(records, 1):
                logged = {"table": "a1", "serial": serial, "campaign": serial // 200}
                print(json.dumps(record | {"id": None, "logged": logged}), file=file)
        yield "import_per_s", ATTEMPTS / command_seconds(*logs, "import", export, runs=1)
        yield "export_per_s", ATTEMPTS / command_seconds(*logs, "export", runs=1)
        for command in ("list", "show", "campaign", "stats"):
            yield f"{command}_ms", 1000 * command_seconds(*logs, command)
