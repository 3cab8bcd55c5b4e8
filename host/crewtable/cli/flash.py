import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import click

from crewtable.cli import options
from crewtable.cli.output import say, say_json
from crewtable.cli.terminal import BoardUser, Terminal
from crewtable.errors import CrewtableError
from crewtable.flashing import release
from crewtable.flashing.install import Installed, Wishes, install
from crewtable.link import listing, ports
from crewtable.link.native import Plug
from crewtable.profile import load_profile

MOST_AT_ONCE = 8

profile_option = click.option(
    "--profile", metavar="PROFILE", help="The wiring: a name or a TOML file. A table keeps its own."
)
image_option = click.option(
    "--image",
    type=click.Path(dir_okay=False, path_type=Path),
    help="If MicroPython is needed, take this .bin and download nothing.",
)
yes_option = click.option("--yes", "-y", is_flag=True, help="Answer every question with yes.")


def checked_wishes(profile: str | None, image: Path | None) -> Wishes:
    """Finds a mistake in either file before any board is touched."""
    if image:
        release.from_file(image)
    return Wishes(load_profile(profile) if profile is not None else None, image)


def report(installed: Installed, as_json: bool) -> None:
    port, status, (written, removed) = installed.port, installed.status, installed.changes
    if as_json:
        facts = installed._asdict() | installed.changes._asdict()
        del facts["status"], facts["changes"]
        names = {"table": status.table, "profile": status.profile, "firmware": status.firmware}
        say_json({"port": port, **names, **facts})
        return
    work = f"wrote {written} file{'s' * (written != 1)}" + f", removed {removed}" * bool(removed)
    say(
        f"Table {status.table} on {port} is ready: {work if written or removed else 'up to date'}."
        f" Profile {status.profile}, firmware {status.firmware},"
        f" MicroPython {installed.micropython}."
    )
    if status.game == "playing":
        say("Its game goes on. Lift the cards of any open trick, and lay them again.")


def _choose(named: tuple[str, ...], every: bool) -> list[str]:
    if named and every:
        raise click.UsageError("Give --port or --all, not both.")
    found = ports.find_ports() if every else listing.distinct(list(named))
    return found or [ports.choose_port(None)]


def _install_several(
    names: list[str], wishes: Wishes, terminal: Terminal
) -> list[Installed | CrewtableError]:
    def attempt(port: str) -> Installed | CrewtableError:
        user = BoardUser(terminal, port)
        try:
            installed = install(port, wishes, user)
        except CrewtableError as error:
            user.progress("Failed", 0)
            return error
        user.progress("Done", 1)
        return installed

    # The terminal ends first, which stops the workers after a Ctrl-C.
    with ThreadPoolExecutor(MOST_AT_ONCE) as pool, terminal:
        # An S3 can have a cable in each socket, and its two ports must not be used at once.
        direct = [name for name in names if Plug(name).native]
        bridged = [name for name in names if name not in direct]
        outcomes: dict[str, Installed | CrewtableError] = {}
        for batch in (direct, bridged):
            outcomes.update(zip(batch, pool.map(attempt, batch), strict=True))
        return [outcomes[name] for name in names]


@click.command()
@click.option(
    "--port",
    "named",
    metavar="PORT",
    multiple=True,
    help="The board's serial port. Needed only if several are found. May be repeated.",
)
@click.option("--all", "every", is_flag=True, help="Every attached board, at the same time.")
@profile_option
@image_option
@click.option("--reinstall", is_flag=True, help="Write MicroPython again. Files stay.")
@click.option("--erase", is_flag=True, help="First erase everything: decks, settings and logs.")
@yes_option
@options.as_json
def command(
    named: tuple[str, ...],
    every: bool,
    profile: str | None,
    image: Path | None,
    reinstall: bool,
    erase: bool,
    yes: bool,
    as_json: bool,
) -> None:
    """Install or update a table's firmware. Decks, settings and logs stay."""
    wishes = replace(checked_wishes(profile, image), erase=erase, reinstall=reinstall)
    names = _choose(named, every)
    terminal = Terminal(yes, several=len(names) > 1)
    if erase:
        terminal.agree(
            f"Everything on {', '.join(names)} will be erased: decks, settings, the campaign and"
            " attempts that were not synced. `crewtable backup` saves them."
        )
    if not terminal.several:
        with terminal:
            installed = install(names[0], wishes, BoardUser(terminal, names[0]))
        report(installed, as_json)
        if installed.wrote_micropython and not as_json:
            say("Next: `crewtable doctor` checks the wiring, and `crewtable enroll` the cards.")
        return
    outcomes = _install_several(names, wishes, terminal)
    for port, outcome in zip(names, outcomes, strict=True):
        if isinstance(outcome, Installed):
            report(outcome, as_json)
        elif as_json:
            say_json({"port": port, "error": str(outcome)})
        else:
            say(f"Error on {port}: {outcome}", err=True)
    if not all(isinstance(outcome, Installed) for outcome in outcomes):
        sys.exit(1)
