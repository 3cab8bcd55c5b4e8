"""Turns whatever stops a command into a message that is safe to print."""

import errno
import re
from collections.abc import Iterator
from contextlib import contextmanager

import click
from click.exceptions import NoArgsIsHelpError

from crewtable.errors import CrewtableError
from crewtable.printable import printable_lines

OVERLONG_WORD = re.compile(r"[^\s/]{300,}")  # longer than any file's name


def _shortened(word: re.Match[str]) -> str:
    return f"{word[0][:20]}...({len(word[0]) - 40:,} more)...{word[0][-20:]}"


def worded(message: str) -> str:
    """Further lines are indented, so that a line break in a name cannot forge a message."""
    return re.sub(r"\n *", "\n  ", printable_lines(OVERLONG_WORD.sub(_shortened, message)))


def _cause(error: OSError) -> str:
    if error.errno == errno.ENOSPC:
        return "The disk is full. Free some space; try again."
    return f"Cannot use {error.filename}: {error.strerror}." if error.filename else str(error)


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except (NoArgsIsHelpError, BrokenPipeError):  # click prints the help, or ends in silence
        raise
    except click.UsageError as error:
        raise click.UsageError(worded(error.format_message()), error.ctx) from error
    except (CrewtableError, click.ClickException) as error:
        raise click.ClickException(worded(str(error))) from error
    except OSError as error:
        raise click.ClickException(worded(_cause(error))) from error
