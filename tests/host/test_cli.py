"""What all commands share."""

import errno
import subprocess
import sys

import pytest

from commands import crewtable, error_of
from crewtable.cli import SUMMARIES, judge

LIST_IMPORTS = """
import sys
from crewtable.cli import main
main(sys.argv[1:], standalone_mode=False)
print(*sys.modules)
"""
SLOW_TO_IMPORT = {"jinja2", "pydantic", "pysat", "rich", "starlette"}


def test_a_mistyped_command_gets_a_suggestion():
    assert "Did you mean 'enroll'?" in crewtable("enrol", status=2).stderr


def test_the_help_lists_every_command():
    listed = crewtable("--help").stdout.partition("Commands:")[2].split("\n")
    assert [line.split()[0] for line in listed if line] == sorted(SUMMARIES)


@pytest.mark.parametrize("command", ["--help", "logs", "missions", "sync --help", "judge --help"])
def test_everyday_commands_import_no_heavy_library(command):
    program = [sys.executable, "-c", LIST_IMPORTS, *command.split()]
    words = subprocess.run(program, capture_output=True, text=True, check=True).stdout.split()
    assert "click" in words
    assert not SLOW_TO_IMPORT.intersection(words)


def test_a_full_disk_gives_a_message(monkeypatch):
    def no_space(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(judge, "say", no_space)
    assert "The disk is full" in error_of("judge", "-")
