"""Progress and questions during long work on boards. All of it goes to standard error."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

import click
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

from crewtable.cli.failures import worded
from crewtable.cli.output import confirm, say
from crewtable.errors import CrewtableError
from crewtable.printable import printable
from crewtable.profile import Profile, built_in_profiles, load_profile


def can_ask() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


class Terminal:
    """One bar for each board, or a line for each stage where bars cannot be drawn."""

    def __init__(self, assume_yes: bool, several: bool = False) -> None:
        self.assume_yes, self.several = assume_yes, several
        self.stopping = threading.Event()
        console = Console(stderr=True)
        self.bars = Progress(
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            TaskProgressColumn(),
            console=console,
            transient=True,
            redirect_stdout=False,
            disable=not console.is_interactive,
        )
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        self.bars.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stopping.set()
        if not self.bars.disable:
            self.bars.stop()

    @contextmanager
    def paused(self) -> Iterator[None]:
        with self._lock:
            was_live = self.bars.live.is_started
            self.bars.live.stop()
            try:
                yield
            finally:
                if was_live:
                    self.bars.start()

    def agree(self, warning: str, may_ask: bool = True) -> None:
        if not self.assume_yes and not (may_ask and can_ask()):
            raise CrewtableError(f"{warning} Nothing has been done yet. Add --yes to go ahead.")
        with self.paused():
            say(warning, err=True)
            if not self.assume_yes:
                confirm("Go ahead?")


class BoardUser:
    """With several boards at once, nothing is asked, and each line names its port."""

    def __init__(self, terminal: Terminal, port: str) -> None:
        self._terminal = terminal
        self._prefix = f"{port}: " if terminal.several else ""
        self._task = terminal.bars.add_task("", total=None)
        self._stage: tuple[str, bool] = "", False
        self._agreed: set[str] = set()

    def progress(self, stage: str, done: float | None = None) -> None:
        terminal, bars = self._terminal, self._terminal.bars
        if terminal.stopping.is_set():
            raise click.Abort
        if self._stage != (stage, done is None):
            if bars.disable and stage != self._stage[0]:
                self.tell(f"{stage}...")
            self._stage = stage, done is None
            bars.remove_task(self._task)
            label = printable(self._prefix + stage)
            self._task = bars.add_task(label, total=None if done is None else 1)
        bars.update(self._task, completed=done)

    def tell(self, text: str) -> None:
        with self._terminal.paused():
            say(self._prefix + text, err=True)

    def agree(self, warning: str) -> None:
        terminal = self._terminal
        if warning in self._agreed:
            return
        if terminal.assume_yes:
            self.tell(warning)
        else:
            terminal.agree(warning, may_ask=not terminal.several)
        self._agreed.add(warning)

    def choose_profile(self) -> Profile:
        names = f"{', '.join(built_in_profiles())}, or your own TOML file"
        if self._terminal.several or not can_ask():
            raise CrewtableError(f"Say how this board is wired with --profile: {names}.")
        with self._terminal.paused():
            while True:
                try:
                    return load_profile(click.prompt(f"How is it wired? ({names})", err=True))
                except CrewtableError as error:
                    click.echo(worded(str(error)), err=True)
