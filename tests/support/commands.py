"""Runs `crewtable` in this process. A traceback fails the test."""

import json

from click.testing import CliRunner

from crewtable.cli import main


def crewtable(*arguments, status=0, stdin=None):
    result = CliRunner().invoke(main, list(map(str, arguments)), stdin, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def json_of(*arguments, **settings):
    output = crewtable(*arguments, "--json", **settings).stdout
    return [json.loads(line) for line in output.splitlines()]


def error_of(*arguments):
    return crewtable(*arguments, status=1).stderr


def tournament(*arguments, **settings):
    return crewtable("tournament", *arguments, **settings).stdout


def jsonl(records):
    return "".join(json.dumps(record) + "\n" for record in records)
