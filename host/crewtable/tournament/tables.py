"""A board as tables, for the terminal, spreadsheets and paper. None of them holds a card."""

from datetime import datetime
from typing import Any, NamedTuple

from crewtable.tournament.board import Board, Outcome, Standing
from crewtable.tournament.event import Event
from crewtable.tournament.notes import Deal, Ruling
from crewtable.tournament.scorecard import MissionScore


class Table(NamedTuple):
    title: str
    headings: tuple[str, ...]
    rows: list[tuple[object, ...]]


def duration(seconds: int) -> str:
    return f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"


def clock(at: float | None) -> str:
    return datetime.fromtimestamp(at).strftime("%Y-%m-%d %H:%M") if at else "never"


def conditions(event: Event) -> str:
    rules = event.rules
    parts = [f"Missions {', '.join(map(str, rules.missions))}"]
    parts.append(f"{rules.attempts} attempt{'s' * (rules.attempts > 1)} each")
    parts.append(f"{rules.minutes} minutes of play" if rules.minutes else "no time limit")
    parts.append("undo allowed" if rules.undo else "no undo")
    return "; ".join(parts + ["hard variant for three"] * rules.hard) + "."


def _mission_cell(score: MissionScore) -> str:
    if score.ruled:
        return f"{score.score}R"
    return str(score.score) if score.won else f"({score.score})"


NO_RESULTS = "No result has arrived yet."
LEGEND = "Lower is better. (10): not won, or not yet. R: set by a ruling. Ruled: points added."


def standings(board: Board, players: int) -> Table:
    missions = [f"M{mission}" for mission in board.event.rules.missions]
    headings = "Rank", "Crew", "Total", *missions, "Ruled", "Won", "Distress", "Time", "State"
    rows: list[tuple[object, ...]] = [
        (
            *(rank or "-", card.crew.name, card.total, *map(_mission_cell, card.missions)),
            *(card.points, card.won, card.distress, duration(card.seconds), card.state),
        )
        for rank, card in board.standings(players)
    ]
    status = "final" if board.is_final else "provisional"
    return Table(f"Crews of {players}, {status}", headings, rows)


def comparison(board: Board, players: int) -> Table:
    compared = board.comparison(players)
    cells = {
        (each.deal, outcome.crew.key): outcome.result.replace("_", " ") + " SOS" * outcome.distress
        for each in compared
        for outcome in each.outcomes
    }
    crews = [standing.card.crew for standing in board.standings(players)]
    rows: list[tuple[object, ...]] = [
        (crew.name, *(cells.get((each.deal, crew.key), "") for each in compared)) for crew in crews
    ]
    rows.append(("Won by", *(f"{each.wins} of {len(each.outcomes)}" for each in compared)))
    headings = "Crew", *(str(each.deal) for each in compared)
    return Table(f"Crews of {players}, by mission/attempt", headings, rows if compared else [])


def boxes(board: Board) -> Table:
    rows: list[tuple[object, ...]] = [
        (
            *(card.crew.name, card.crew.players, card.box or "", card.state),
            *("" if card.is_done else str(card.next), clock(card.last_sync)),
            " ".join(map(str, card.missing)),
        )
        for card in board.cards.values()
    ]
    return Table("Boxes", ("Crew", "Players", "Box", "State", "Next", "Last sync", "Missing"), rows)


def flags(board: Board) -> Table:
    rows: list[tuple[object, ...]] = [
        (flag.crew.name, str(flag.deal), flag.text) for flag in board.flags if not flag.settled
    ]
    return Table("To look into", ("Crew", "Deal", "What"), rows)


def decision(ruling: Ruling) -> str:
    return {
        "note": "Noted",
        "points": f"Total {ruling.value:+}",
        "score": f"Score {ruling.value}",
        "withdraw": "Withdrawn",
        "reinstate": "Reinstated",
        "close": "Event closed",
    }[ruling.action] + (f", mission {ruling.mission}" if ruling.mission else "")


def rulings(event: Event) -> Table:
    rows: list[tuple[object, ...]] = [
        (clock(r.at), event.crews[r.crew].name if r.crew else "", decision(r), r.reason)
        for r in event.rulings
    ]
    return Table("Rulings", ("When", "Crew", "Ruling", "Reason"), rows)


def _standing_row(standing: Standing) -> dict[str, Any]:
    """For JSON and CSV: plain numbers."""
    rank, card = standing
    row = {"players": card.crew.players, "rank": rank, "crew": card.crew.name, "total": card.total}
    row |= {f"mission_{score.mission}": score.score for score in card.missions}
    row |= {"ruled_points": card.points, "won": card.won, "distress": card.distress}
    return row | {"seconds": card.seconds, "state": card.state, "missing": len(card.missing)}


def standing_rows(board: Board) -> list[dict[str, Any]]:
    return [_standing_row(each) for size in board.divisions for each in board.standings(size)]


DEAL_COLUMNS = "players", *Deal._fields, *Outcome._fields


def deal_rows(board: Board) -> list[dict[str, Any]]:
    return [
        dict(zip(DEAL_COLUMNS, (size, *each.deal, outcome.crew.name, *outcome[1:]), strict=True))
        for size in board.divisions
        for each in board.comparison(size)
        for outcome in each.outcomes
    ]
