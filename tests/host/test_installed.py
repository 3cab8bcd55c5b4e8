"""The commands as users start them: in a process of their own, and installed elsewhere."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from commands import crewtable, error_of, json_of, jsonl
from crewtable.demo.pictures import pictures
from crewtable.link.sync import sync
from crewtable.profile import load_profile
from crewtable.sim.esp32 import Flash
from crewtable.sim.table import VirtualTable
from samples import records

ROOT = Path(__file__).parents[2]
UV = Path(sys.executable).with_name("uv")


def output(*arguments, **settings):
    command = list(map(str, arguments))
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True, **settings).stdout


def test_the_demo_plays_syncs_and_prints_the_logbook():
    shown = output(sys.executable, "-m", "crewtable", "demo", "--runtime", "cpython")
    for words in ("▲□9", "You must follow pink", "Mission 2 won!", "2 new attempts", "serve"):
        assert words in shown


def test_the_manuals_pictures_are_current():
    """If not, run `make pictures`."""
    for name, svg in pictures().items():
        assert (ROOT / "docs/images" / name).read_text(encoding="utf-8") == svg


def test_a_kept_table_plays_then_serves_a_port_that_syncs(tmp_path):
    played = records("plain")[:2]
    state = "--runtime", "cpython", "--state", tmp_path / "table"
    crewtable("sim", "--play", "-", *state, stdin=jsonl(played))
    assert json_of("logs") == []
    command = [sys.executable, "-m", "crewtable", "sim", "--json", *map(str, state)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as sim:
        try:
            port = json.loads(sim.stdout.readline())["port"]
            assert "Another virtual table" in error_of("sim", *state)
            assert [json_of("sync", "--port", port)[0]["new"] for _ in range(2)] == [2, 0]
        finally:
            sim.terminate()
    assert sim.returncode == 0
    verdicts = json_of("judge", "-", stdin=crewtable("logs", "export", "--format", "jsonl").stdout)
    for verdict, expected in zip(verdicts, (record["expect"] for record in played), strict=True):
        assert (verdict["result"], verdict["tricks"]) == (expected["result"], expected["tricks"])
        logged = [why for _, why in expected["refused"] if why != "not_your_turn"]
        assert [why for _, why in verdict["refused"]] == logged


def test_a_kept_table_carries_on_under_the_other_runtime(tmp_path, logbook):
    first = jsonl(records("plain")[:1])
    for runtime in ("cpython", "micropython", "cpython"):
        crewtable("sim", "--play", "-", "--runtime", runtime, "--state", tmp_path, stdin=first)
    kept = Flash(tmp_path / "flash.bin")
    assert not [path for path in kept.read_files() if path.endswith(".mpy")]
    with VirtualTable(load_profile("table"), flash=kept) as table, table.link() as link:
        assert len(sync(link, logbook).added) == 3


def test_a_malformed_record_is_named_and_the_others_are_played():
    good = records("plain")[0]
    lines = jsonl([good | {"mission": 99}, good])
    bad, played = json_of("sim", "--play", "-", "--runtime", "cpython", stdin=lines, status=1)
    assert (bad["result"], bad["error"]) == ("invalid", "line 1: unknown mission 99")
    assert played == {"id": good["id"], **good["expect"]}


def test_an_open_record_stays_open():
    cut = records("plain")[0] | {"actions": records("plain")[0]["actions"][:5]}
    verdicts = json_of("sim", "--play", "-", "--runtime", "cpython", stdin=jsonl([cut, cut]))
    assert [(v["result"], v["tricks"]) for v in verdicts] == [("open", 1)] * 2


def test_a_missing_file_leaves_no_state_behind(tmp_path):
    state = tmp_path / "table"
    assert "Cannot read" in error_of("sim", "--play", tmp_path / "none", "--state", state)
    assert not state.exists()


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_works_installed_outside_the_checkout(tmp_path, source):
    if source == "wheel":
        output(UV, "build", "--quiet", "--wheel", "--out-dir", tmp_path, ROOT)
        (package,) = tmp_path.glob("*.whl")
    else:
        package = f"git+{ROOT.as_uri()}@{output('git', 'rev-parse', 'HEAD', cwd=ROOT).strip()}"
    output(UV, "venv", "--quiet", "--python", sys.executable, tmp_path / "venv")
    output(UV, "pip", "install", "--quiet", "--python", tmp_path / "venv", package)
    record = records("plain")[0]
    for command in (["judge"], ["sim", "--play"]):
        program = tmp_path / "venv/bin/crewtable", *command, "-", "--json"
        verdict = output(*program, input=jsonl([record]), cwd=tmp_path)
        assert json.loads(verdict) == {"id": record["id"], **record["expect"]}
