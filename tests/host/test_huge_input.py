"""Endless files, huge numbers and deep nesting end in an error that names the cause."""

import os
import re
import resource
import subprocess
import sys
from importlib.resources import files
from random import Random
from threading import Thread
from zipfile import ZipFile

import pytest

from commands import crewtable, error_of, jsonl
from crewtable.errors import CrewtableError
from crewtable.flashing import archive
from crewtable.games import record_files
from samples import records

BOX = (files("crewtable_profiles") / "box.toml").read_text()
NINES = "9" * 5000


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("restore", "over 16 MB"),
        ("judge", "over 16 MB in a row hold no record"),
        ("logs import", "over 16 MB in a row hold no record"),
        ("decks load", "limit of 128 KB"),
        ("missions check", "limit of 128 KB"),
        ("sim --profile", "over 16384 characters"),
        ("flash --image", "over 4 MB"),
    ],
)
def test_an_endless_file(command, cause):
    """In a process of its own, so that a failure cannot fill the computer's memory."""
    done = subprocess.run(
        [sys.executable, "-m", "crewtable", *command.split(), "/dev/zero"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30)),
        capture_output=True,
        text=True,
        timeout=30,
    )
    assert done.returncode == 1 and done.stderr.startswith("Error: ") and cause in done.stderr


@pytest.mark.parametrize(
    "junk", [b"\n" * 10_001, b"{}\n" * 10_001, Random(1).randbytes(3 << 20)], ids=len
)
def test_records_count_until_the_junk_is_too_much(junk):
    result = crewtable("judge", "-", stdin=jsonl(records("plain")[:1]).encode() + junk, status=1)
    assert result.stdout.startswith(f"{records('plain')[0]['id']}: Mission")
    assert "at line 10002: over 10,000 lines in a row hold no record" in result.stderr


def test_junk_between_records_does_not_add_up():
    assert crewtable("judge", "-", stdin=(jsonl(records("plain")[:1]) + "\n" * 10_000) * 2).stdout


def test_a_batch_is_not_lost_to_an_endless_stream_of_records(tmp_path, monkeypatch):
    monkeypatch.setattr(record_files, "MAX_LINES", 3)
    (path := tmp_path / "records").write_text(jsonl(records("plain")[:4]))
    batches = record_files.in_batches(record_files.read_lines(path), 2)
    assert [len(next(batches)), len(next(batches))] == [2, 1]
    with pytest.raises(CrewtableError, match="line 4: the limit is 3 lines"):
        next(batches)


def test_long_lines_make_small_batches():
    lines = [record_files.Line(1, bytes(record_files.MAX_LINE_BYTES))] * 20
    assert [len(batch) for batch in record_files.in_batches(lines, 2000)] == [17, 3]


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (NINES, "up to 9 digits"),
        (NINES[:4000], "digits"),
        ("0x" + NINES, "digits"),
        ("[" * 3000, "nested too deeply"),
    ],
    ids=["decimal", "readable", "hex", "nested"],
)
def test_every_number_of_a_profile(tmp_path, value, cause):
    numbers = list(re.finditer(r"(?m)^\w+ = \[?(\d\w*)", BOX))
    assert len(numbers) > 10
    for number in numbers:
        (path := tmp_path / "mine.toml").write_text(
            BOX[: number.start(1)] + value + BOX[number.end(1) :]
        )
        told = error_of("flash", "--profile", path, "--port", "no-such-port")
        assert cause in told and NINES[:50] not in told, number[0]


def test_a_backup_may_come_through_a_pipe(tmp_path):
    backup = archive.Backup("table", "today", "{}", {"/decks/crew": b"\1\1"})
    archive.save(backup, saved := tmp_path / "backup.zip")
    os.mkfifo(pipe := tmp_path / "pipe")
    Thread(target=pipe.write_bytes, args=[saved.read_bytes()], daemon=True).start()
    assert archive.load(pipe) == backup


def test_a_deeply_nested_backup(tmp_path):
    with ZipFile(path := tmp_path / "backup.zip", "w") as file:
        file.writestr(archive.MANIFEST, "[" * 500_000)
    assert "nested too deeply" in error_of("restore", path)


@pytest.mark.parametrize("command", ["backup", "logs import", "tournament merge"])
def test_an_overlong_file_name(command):
    told = error_of(*command.split(), "x" * 5000)
    assert "name too long" in told and len(told) < 200


def test_a_huge_number_in_an_argument_is_not_repeated():
    assert len(error_of("deal", NINES[:4000])) < 200
    assert len(crewtable("deal", NINES, status=2).stderr) < 300
