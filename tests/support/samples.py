"""Attempt records with their right answers, from tests/vectors."""

import json
from pathlib import Path

VECTORS = Path(__file__).parents[1] / "vectors"


def records(name):
    return [json.loads(line) for line in (VECTORS / f"{name}.jsonl").read_text().splitlines()]
