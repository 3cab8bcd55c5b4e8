"""The commands that rule on a crew, or close the event."""

from functools import partial

import click

from crewtable.cli.output import say, say_json
from crewtable.cli.tournament.shared import MAY_BE_SHOWN, as_dict, with_event
from crewtable.tournament import Board, Event, Scorecard, add_ruling, notes, tables

number = partial(click.option, type=int, metavar="N")


@click.command()
@click.argument("crew")
@click.option("--reason", required=True, help="Kept with the ruling, and printed with the results.")
@number("--mission", help="The mission that it is about. Settles its flags.")
@number("--score", help="Sets that mission's score. Below 10 it counts as won.")
@number("--points", help="Adds to the total: a penalty, or negative a credit.")
@click.option("--withdraw", is_flag=True, help="Takes the crew out of the ranking.")
@click.option("--reinstate", is_flag=True, help="Takes a withdrawal back.")
@with_event
def rule(
    event: Event,
    as_json: bool,
    crew: str,
    reason: str,
    mission: int | None,
    score: int | None,
    points: int | None,
    withdraw: bool,
    reinstate: bool,
) -> None:
    """Append a ruling on CREW. With only a reason, it is a note."""
    offered: dict[notes.Action, int | None] = {"score": score, "points": points}
    offered |= {"withdraw": 0 if withdraw else None, "reinstate": 0 if reinstate else None}
    given = [(action, value) for action, value in offered.items() if value is not None]
    if len(given) > 1:
        raise click.UsageError("Give one of --score, --points, --withdraw and --reinstate.")
    action, value = given[0] if given else ("note", 0)
    ruling = add_ruling(event, action, reason, crew, mission, value)
    card = Scorecard(event.reopened(), event.crew(crew))
    # `event` is the snapshot from before the ruling.
    if reinstate and card.next and Board(event).is_open(card.crew.players, card.next):
        say(MAY_BE_SHOWN, err=True)
    if as_json:
        say_json(as_dict(ruling) | {"crew": card.crew.name, "total": card.total})
    else:
        say(f"{card.crew.name}: {tables.decision(ruling)}. Its total is {card.total}.")


@click.command()
@click.option("--reason", default="The event is over.", help="Printed with the results.")
@click.confirmation_option(
    "--yes",
    "-y",
    prompt="Closing ends play and opens every deal, for good. Close it?",
    help="Close without asking.",
)
@with_event
def close(event: Event, as_json: bool, reason: str) -> None:
    """End the event for the crews that have not finished."""
    if not event.closed_at:
        add_ruling(event, "close", reason)
    if as_json:
        say_json({"event": event.id, "closed": True})
    else:
        say(f"{event.name} is closed. A box that is synced from now on is released too.")
