"""The boxes that a crew has been on. Each load starts a stay, which its issue names."""

from dataclasses import dataclass

from crewtable.tournament.event import Dossier, Event
from crewtable.tournament.notes import Loading
from crewtable.tournament.results import ENDS_MISSION, Played


@dataclass
class Stay:
    issue: int
    box: str
    players: int  # for whom the box deals
    after: int  # it retires the stays up to this issue
    reached: int = 0  # the position of the deal that is next or under way
    under_way: bool = False
    proven: int = 0  # how far the crew's own play on it has come, or 0 if there is none
    seconds: int = 0  # on the box's clock
    is_released: bool = False
    is_retired: bool = False
    is_noted: bool = False  # whether this laptop has the note of its load


def _proven(event: Event, stay: Stay, loading: Loading | None, struck: list[Played]) -> int:
    """A box also moves on by what is later struck or voided, and can then go back."""
    if stay.under_way:
        return stay.reached
    proven = stay.reached
    for deal, position, issue, logged in reversed(struck):
        if (issue, proven) == (
            stay.issue,
            event.position_after(deal, logged.result in ENDS_MISSION),
        ):
            proven = position
    return 0 if loading and event.deal_at(proven) == loading.start else proven


def stays_of(
    event: Event, dossier: Dossier, played: list[Played], struck: list[Played]
) -> dict[int, Stay]:
    loadings = {loading.issue: loading for loading in dossier.loadings}
    stays: dict[int, Stay] = {}

    def stay_for(issue: int, box: str) -> Stay:
        if issue not in stays:
            if noted := loadings.get(issue):
                stays[issue] = Stay(issue, box, noted.players, noted.after, is_noted=True)
            else:  # loaded before 0.3.0, or on a laptop that is yet to be merged
                stays[issue] = Stay(issue, box, dossier.sizes[0], issue - 1)
        return stays[issue]

    # By progress before time, since two laptops' clocks may differ.
    positions = event.positions
    for seen in sorted(dossier.sightings, key=lambda s: (positions[s.next], s.under_way)):
        stay = stay_for(seen.issue, seen.box)
        stay.reached, stay.under_way = positions[seen.next], seen.under_way
        stay.seconds = seen.seconds
        stay.is_released |= seen.released
    for deal, position, issue, logged in played:
        stay = stay_for(issue, logged.table_id)
        if position >= stay.reached:
            stay.reached = event.position_after(deal, logged.result in ENDS_MISSION)
            stay.under_way, stay.seconds = False, stay.seconds + logged.seconds
    retired_up_to = max((stay.after for stay in stays.values()), default=0)
    for stay in stays.values():
        stay.is_retired = stay.issue <= retired_up_to
        stay.proven = _proven(event, stay, loadings.get(stay.issue), struck)
    return stays


def present(stays: dict[int, Stay]) -> Stay | None:
    """If two laptops have each loaded a box for the crew, it is the one that they play on."""
    return max(
        (stay for stay in stays.values() if not stay.is_retired),
        key=lambda stay: (not stay.is_released, stay.reached, stay.under_way, stay.issue),
        default=None,
    )


def unfinished_load(dossier: Dossier, stays: dict[int, Stay]) -> Loading | None:
    """One that is under way, or was cut short so that nobody knows whether the box got the crew."""
    failed = {loading.issue for loading in dossier.loadings if loading.failed}
    latest = max(stays, default=0)
    unfinished = [it for it in dossier.loadings if it.issue > latest and it.issue not in failed]
    return max(unfinished, key=lambda loading: loading.issue, default=None)
