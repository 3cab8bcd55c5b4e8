"""Whatever a user, a file or a board says stays text in all that a command prints."""

import csv
import io
import json
from zipfile import ZipFile

import click
import pytest

from commands import crewtable, error_of, jsonl
from crewtable.cli import main
from crewtable.link import ports
from crewtable.link.repl import RemoteError
from crewtable.printable import printable
from samples import records

# Not a colour code: click drops those from output that goes to no terminal.
CODES = "\x1b]0;title\x07\x9b\r\u202e"
SPELLED = r"\x1b]0;title\x07\x9b\r\u202e"
QUOTED = json.dumps(CODES)  # as TOML has it too


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def assert_text(output):
    assert SPELLED in output
    assert output.replace("\n", "").isprintable()


def commands_of(group, *path):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        yield (*path, name)
        if isinstance(command, click.Group):
            yield from commands_of(command, *path, name)


def test_usage_errors_of_every_command():
    for path in [(), *commands_of(main)]:
        assert_text(crewtable(*path, f"--{CODES}", status=2).stderr)
    assert_text(crewtable("judge", "file", CODES, status=2).stderr)
    assert_text(crewtable("tournament", "add", "--crews", CODES, status=2).stderr)


@pytest.mark.parametrize(
    "command",
    [
        "judge",
        "solve",
        "restore",
        "logs import",
        "decks load",
        "missions check",
        "tournament merge",
        "sim --profile",
        "flash --image",
        "sync --port",
    ],
)
def test_names_of_files(command):
    assert_text(error_of(*command.split(), CODES))


def test_a_line_break_in_a_name_forges_no_message():
    assert "\n  Done" in error_of("judge", "file\nDone")


@pytest.mark.parametrize(
    ("command", "content"),
    [
        ("sim --profile", f"{QUOTED} = 1"),
        ("missions check", f"[[mission]]\nnumber = 51\ntasks = 1\n{QUOTED} = 1"),
    ],
)
def test_keys_in_files(tmp_path, command, content):
    (tmp_path / "file").write_text(content)
    assert_text(error_of(*command.split(), "file"))


def test_what_a_backup_says(tmp_path):
    listed = {"format": "crewtable backup", "version": 1, "table": CODES, "made": CODES}
    with ZipFile(tmp_path / "backup.zip", "w") as file:
        file.writestr("backup.json", json.dumps(listed | {"profile": "", "checksums": {}}))
    assert_text(error_of("restore", "backup.zip", "--port", "no-such-port"))


def test_what_a_board_reports(monkeypatch):
    def fail(name):
        raise RemoteError(f"ValueError: {CODES[:-2]}")

    monkeypatch.setattr(ports, "open_port", fail)
    assert r"\x1b]0;title\x07\x9b" in error_of("doctor", "--port", "no-such-port")


def test_ids_and_labels_in_every_form_of_the_logbook():
    logged = {"table": CODES, "label": CODES}
    crewtable(
        "logs", "import", "-", stdin=jsonl([records("plain")[0] | {"id": CODES, "logged": logged}])
    )
    [row] = csv.DictReader(io.StringIO(crewtable("logs", "export", "--format", "csv").stdout))
    assert row["id"] == row["table"] == row["label"] == SPELLED
    for command in "export", "list", "list --json", "show", "show --json":
        assert crewtable("logs", *command.split()).stdout.replace("\n", "").isprintable()
    assert json.loads(crewtable("logs", "export").stdout)["id"] == CODES


def test_names_in_any_script_stay_as_they_are():
    name = "Zoë\N{NO-BREAK SPACE}火箭 👩\N{ZERO WIDTH JOINER}🚀"
    assert printable(name) == name
