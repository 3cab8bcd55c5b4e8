"""A board as tables, for the terminal, spreadsheets and paper. None of them holds a card."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from crewtable.language import say
from crewtable.tournament import wording
from crewtable.tournament.board import Board
from crewtable.tournament.embargo import Embargo
from crewtable.tournament.event import Event
from crewtable.tournament.ledger import SHORT_ID
from crewtable.tournament.notes import Decision, PaperResult, Ruling
from crewtable.tournament.scorecard import Scorecard

DEAL_COLUMNS = (
    *("players", "mission", "attempt", "crew", "result", "distress", "seconds", "undos"),
    *("tricks", "number", "on_paper"),
)


class Table(NamedTuple):
    title: str
    headings: tuple[str, ...]
    rows: list[tuple[object, ...]]


class Entry(NamedTuple):
    """A line of the director's record."""

    id: str
    made: Decision
    crew: str
    what: str
    reason: str
    is_void: bool


def rankings(board: Board) -> list[int | None]:
    """Which to show: that of all crews, as None, if there are several divisions, and each one."""
    return [*([None] if len(board.divisions) > 1 else []), *board.divisions]


def title(board: Board, players: int | None) -> str:
    whom = say("event.division", players) if players else say("event.all_crews")
    return say("event.final", whom) if board.is_final else say("event.provisional", whom)


def standings(board: Board, players: int | None) -> Table:
    missions = [f"M{mission}" for mission in board.event.rules.missions]
    details = missions if players else [say("event.players")]
    headings = (
        say("event.rank"),
        say("event.crew"),
        say("event.total"),
        *details,
        say("event.points"),
        say("event.won"),
        say("event.distress"),
        say("event.time"),
        say("event.state"),
    )
    rows: list[tuple[object, ...]] = [
        (
            *(rank or "-", card.crew.name, card.total),
            *(map(wording.mission_cell, card.missions) if players else [card.crew.players]),
            *(
                card.points,
                card.won,
                card.distress,
                wording.playing_time(card),
                wording.state(card),
            ),
        )
        for rank, card in board.standings(players)
    ]
    return Table(title(board, players), headings, rows)


def comparison(board: Board, players: int) -> Table:
    compared = board.comparison(players)
    cells = {
        (each.deal, crew.key): wording.outcome(result)
        for each in compared
        for crew, result in each.outcomes
    }
    crews = [standing.card.crew for standing in board.standings(players)]
    rows: list[tuple[object, ...]] = [
        (crew.name, *(cells.get((each.deal, crew.key), "") for each in compared)) for crew in crews
    ]
    rows.append(
        (
            say("event.won_by"),
            *(say("event.some_of", each.wins, len(each.outcomes)) for each in compared),
        )
    )
    headings = say("event.crew"), *(str(each.deal) for each in compared)
    return Table(say("event.comparison", players), headings, rows if compared else [])


def boxes(board: Board) -> Table:
    rows: list[tuple[object, ...]] = [
        (
            *(card.crew.name, card.crew.players, card.box or "", wording.state(card)),
            *("" if card.is_done else str(card.next), wording.clock(card.last_sync)),
            " ".join(map(str, card.missing)),
        )
        for card in board.cards.values()
    ]
    return Table(
        say("event.boxes"),
        (
            say("event.crew"),
            say("event.players"),
            say("event.box"),
            say("event.state"),
            say("event.next"),
            say("event.last_sync"),
            say("event.missing"),
        ),
        rows,
    )


def members(board: Board) -> Table:
    crews = [standing.card.crew for standing in board.standings()]
    rows: list[tuple[object, ...]] = [(c.name, ", ".join(c.members)) for c in crews if c.members]
    return Table(say("event.players"), (say("event.crew"), say("event.names")), rows)


def flags(board: Board) -> Table:
    rows: list[tuple[object, ...]] = [
        (flag.crew.name, str(flag.deal), flag.text) for flag in board.flags if not flag.settled
    ]
    return Table(
        say("event.flags"), (say("event.crew"), say("event.deal"), say("event.what")), rows
    )


def record(event: Event, crew: str | None = None) -> list[Entry]:
    """All decisions or those on one crew, oldest first."""
    return [
        Entry(
            its_id,
            made,
            event.crews[made.crew].name if made.crew else "",
            wording.decision(event, made),
            wording.reason(made),
            its_id in event.ledger.void,
        )
        for its_id, made in event.ledger.all.items()
        if (not made.crew or made.crew in event.crews) and crew in (None, made.crew)
    ]


def _entry_rows(entries: Iterable[Entry]) -> list[tuple[object, ...]]:
    return [
        (
            *(entry.id[:SHORT_ID], wording.clock(entry.made.at), entry.crew),
            *(say("event.void", entry.what) if entry.is_void else entry.what, entry.reason),
        )
        for entry in entries
    ]


def rulings(event: Event) -> Table:
    rows = _entry_rows(entry for entry in record(event) if isinstance(entry.made, Ruling))
    return Table(
        say("event.rulings"),
        (
            say("event.id"),
            say("event.when"),
            say("event.crew"),
            say("event.ruling"),
            say("event.reason"),
        ),
        rows,
    )


def paper_results(event: Event) -> Table:
    rows = _entry_rows(entry for entry in record(event) if isinstance(entry.made, PaperResult))
    return Table(
        say("event.paper_results"),
        (say("event.id"), say("event.when"), say("event.crew"), say("event.result")),
        [row[:-1] for row in rows],
    )


def _standing_row(card: Scorecard, rank: int | None, overall: int | None) -> dict[str, Any]:
    """For JSON and CSV: plain numbers."""
    row = {"players": card.crew.players, "rank": rank, "crew": card.crew.name, "total": card.total}
    row |= {f"mission_{score.mission}": score.score for score in card.missions}
    row |= {"ruled_points": card.points, "won": card.won, "distress": card.distress}
    row |= {"seconds": card.seconds, "state": card.state, "missing": len(card.missing)}
    on_paper = sum(result.is_on_paper for result in card.results.values())
    row |= {"overall": overall, "timed": card.is_timed, "on_paper": on_paper}
    return row | {"members": ", ".join(card.crew.members)}


def standing_rows(board: Board) -> list[dict[str, Any]]:
    overall = {card.crew.key: rank for rank, card in board.standings()}
    return [
        _standing_row(card, rank, overall[card.crew.key])
        for size in board.divisions
        for rank, card in board.standings(size)
    ]


def deal_rows(board: Board, embargo: Embargo) -> list[dict[str, Any]]:
    """How long an attempt lasted in tricks, and where its replay is, only once its deal is open."""
    rows = []
    for size in board.divisions:
        for each in board.comparison(size):
            is_open = embargo.is_open(board.event, size, each.deal)
            for crew, (deal, result, distress, seconds, undos, source) in each.outcomes:
                play: tuple[int | None, ...] = (None, None)
                if is_open and not isinstance(source, PaperResult):
                    play = source.tricks, source.number
                values = size, *deal, crew.name, result, distress, seconds, undos, *play
                on_paper = isinstance(source, PaperResult)
                rows.append(dict(zip(DEAL_COLUMNS, (*values, on_paper), strict=True)))
    return rows
