"""What happened when a box came to the desk, and the words for it."""

from collections.abc import Sequence
from typing import NamedTuple

from crewtable.link.sync import Synced
from crewtable.tournament.board import Board
from crewtable.tournament.names import counted
from crewtable.tournament.notes import Crew, Deal
from crewtable.tournament.scorecard import Scorecard


class Turn(NamedTuple):
    """One crew's part in a visit."""

    crew: Crew
    what: str  # loaded, synced, updated (to its present name, size and deal) or released
    next: Deal | None  # None once the crew is done
    shown_as: str


class Visit(NamedTuple):
    box: str
    what: str  # loaded, synced, released, free (it holds no event) or foreign (another one)
    turns: list[Turn]
    synced: Synced
    remarks: list[str]

    @property
    def _main(self) -> Turn | None:
        return min(self.turns, key=lambda turn: turn.what != self.what, default=None)

    @property
    def crew(self) -> Crew | None:
        """The first that `what` is about."""
        return self._main.crew if self._main else None

    @property
    def next(self) -> Deal | None:
        return self._main.next if self._main else None


def _about(turn: Turn) -> str:
    if turn.what == "released":
        return "off the box."
    ahead = f"next is deal {turn.next}." if turn.next else "the crew is done."
    if turn.what == "synced":
        return ahead
    shown = f" The box calls it {turn.shown_as}." * (turn.shown_as != turn.crew.name)
    return f"{turn.what}; {ahead}{shown}"


def describe(visit: Visit) -> list[str]:
    added, turns = visit.synced.added, visit.turns
    news = counted(len(added), "new result")
    if visit.what == "free":
        text = "it holds no event."
    elif visit.what == "foreign":
        text = "it holds another event, or a crew that this laptop has yet to merge."
    elif visit.what == "released":
        text = f"{news}; the event is off the box."
    elif len(turns) == 1:
        text = f"{news}; " * (visit.what == "synced" or bool(added)) + _about(turns[0])
    else:
        text = f"{news}."
    remarks = list(visit.remarks)
    if visit.what == "synced" and visit.synced.status.game == "result":
        remarks.append("A result is still on its screen: press OK there, and sync again.")
    if restarted := sum(bool(attempt.restarts) for attempt in added):
        remarks.append(f"Attempts with a restart: {restarted}.")
    if visit.synced.damage:
        remarks.append("Part of its journal is damaged.")
    whose = f", {turns[0].crew.name}" if len(turns) == 1 else ""
    each = [f"  {turn.crew.name}: {_about(turn)}" for turn in turns] if len(turns) > 1 else []
    return [" ".join([f"Box {visit.box}{whose}: {text}", *remarks]), *each]


def who_waits(board: Board, named: Sequence[Scorecard] = ()) -> list[str]:
    """After a round of loading. `named` are the crews that were asked for, as they stood before."""
    waiting = [card for card in board.cards.values() if card.state == "waiting"]
    told = [f"Crews without a box: {len(waiting)}."]
    if not waiting:
        on_paper = bool(board.count("on paper"))
        told = [f"Every crew has a box, {'plays on paper, ' * on_paper}or is done."]
    for card in waiting:
        if loading := card.unfinished_load:
            told.append(
                f"{card.crew.name} may be on box {loading.box}, whose load has not ended. If it"
                " broke off, load that box again, or replace it."
            )
    for card in named:
        name, now = card.crew.name, board.cards[card.crew.key]
        if card.is_done:
            told.append(f"{name} needs no box: {card.state}.")
        elif card.state == "playing":
            told.append(
                f"{name} has box {card.box} already. If that broke: crewtable tournament replace"
            )
        elif now.state != "playing" and not now.unfinished_load:
            told.append(f"{name} got no box. Plug in a free one, or let crews take turns.")
    return told
