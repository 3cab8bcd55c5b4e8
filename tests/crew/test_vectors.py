import pytest

from commands import json_of
from samples import VECTORS, records


@pytest.mark.parametrize("runtime", ["cpython", "micropython"])
@pytest.mark.parametrize("name", ["plain", "wins", "scanned", "unscanned", "edges", "table"])
def test_every_record_gets_its_verdict(name, runtime):
    path = VECTORS / f"{name}.jsonl"
    verdicts = json_of("judge", path, "--runtime", runtime, status=int(name == "edges"))
    for line, (verdict, record) in enumerate(zip(verdicts, records(name), strict=True), 1):
        expected = {"id": record["id"], **record["expect"]}
        if expected["result"] == "invalid":
            assert verdict.pop("error").startswith(f"line {line}: ")
            expected |= {"tricks": 0, "refused": []}
        assert verdict == expected
