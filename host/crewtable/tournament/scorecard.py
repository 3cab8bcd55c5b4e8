"""One crew's event: the results that count, its scores, where it stands, and what looks wrong."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from crewtable.tournament.event import Event
from crewtable.tournament.notes import Crew, Deal
from crewtable.tournament.results import ENDS_MISSION, Played, Result, played_by, to_result
from crewtable_core.games.crew import campaign


class MissionScore(NamedTuple):
    mission: int
    score: int  # as for an abandoned mission, until it is won
    won: bool
    attempts: int  # known to be played
    distress: bool
    ruled: bool


class Flag(NamedTuple):
    """Something for the director to look at. It names no card."""

    crew: Crew
    deal: Deal
    kind: str  # restart, missing, twice, invalid or late
    text: str
    settled: bool  # by a later ruling on that crew and mission


def _noted(event: Event, crew: Crew) -> tuple[object, ...]:
    """All the notes that a crew's card depends on."""
    own = event.crews[crew.key], event.sightings_of[crew.key], event.rulings_on[crew.key]
    return *own, event.deals[crew.players], event.closed_at


class Scorecard:
    """Its progress is known at once. Whatever needs the attempts decoded waits until asked."""

    def __init__(self, event: Event, crew: Crew) -> None:
        self._event = event
        self.crew = crew
        self.rulings = event.rulings_on[crew.key]
        self._sightings = event.sightings_of[crew.key]
        self._all = played_by(event, crew)
        positions = event.positions
        # By progress before time, since two laptops' clocks may differ.
        self._sighting = max(
            self._sightings,
            key=lambda s: (s.issue, positions[s.next], s.under_way, s.released, s.at),
            default=None,
        )
        self.issue = max([0, *(s.issue for s in self._sightings), *(r.issue for r in self._all)])
        self.seconds = max(self._box_seconds, sum(r.logged.seconds for r in self._all))
        # The position of the first deal that the crew is not known to have left behind
        self.reached = max(
            [0, *(positions[s.next] for s in self._sightings), *map(self._after, self._all)]
        )
        self.points = sum(ruling.value for ruling in self.rulings if ruling.action == "points")
        moves = [r.action for r in self.rulings if r.action in ("withdraw", "reinstate")]
        self.withdrawn = moves[-1:] == ["withdraw"]

    def renewed(self, event: Event, crew: Crew) -> "Scorecard":
        """For a later snapshot: this same card, unless something new bears on it."""
        is_noted_alike = _noted(event, crew) == _noted(self._event, self.crew)
        if not is_noted_alike or event.count_attempts(crew) != len(self._all):
            return Scorecard(event, crew)
        self._event = event  # which lets the earlier snapshot go
        return self

    # Scores

    @cached_property
    def results(self) -> dict[Deal, Result]:
        """Those that count, in the order of play."""
        counted: dict[Deal, Result] = {}
        ended = set()
        for deal, _, _, logged in self._all:
            if deal not in counted and deal.mission not in ended:
                counted[deal] = result = to_result(self._event, self.crew, deal, logged)
                if result.result in ENDS_MISSION:
                    ended.add(deal.mission)
        return counted

    @cached_property
    def _played(self) -> dict[int, list[Result]]:
        played: dict[int, list[Result]] = {mission: [] for mission in self._event.rules.missions}
        for deal, result in self.results.items():
            played[deal.mission].append(result)
        return played

    @cached_property
    def missions(self) -> list[MissionScore]:
        return [self._score(mission) for mission in self._event.rules.missions]

    @cached_property
    def total(self) -> int:
        return sum(mission.score for mission in self.missions) + self.points

    @cached_property
    def won(self) -> int:
        return sum(mission.won for mission in self.missions)

    @cached_property
    def distress(self) -> int:
        return sum(mission.distress for mission in self.missions)

    def _score(self, mission: int) -> MissionScore:
        played = self._played[mission]
        attempts = played[-1].deal.attempt if played else 0
        distress = any(result.logged.distress for result in played)
        for ruling in reversed(self.rulings):
            if ruling.action == "score" and ruling.mission == mission:
                won = ruling.value < campaign.ABANDONED_ATTEMPTS
                return MissionScore(mission, ruling.value, won, attempts, distress, ruled=True)
        won = bool(played) and played[-1].result == "won"
        noted = campaign.Campaign()
        self.note(noted, mission, None)
        return MissionScore(mission, noted.score(mission), won, attempts, distress, ruled=False)

    def note(self, scores: campaign.Campaign, mission: int, attempts: int | None) -> None:
        """Enters a mission that is over or, with `attempts`, one still open after that many."""
        played = self._played[mission]
        distress = any(result.logged.distress for result in played)
        if attempts is None and played and played[-1].result == "won":
            results = ["lost"] * (played[-1].deal.attempt - 1) + ["won"]
        else:
            results = ["abandoned"] if attempts is None else ["lost"] * attempts
        for result in results:
            scores.note(mission, result, distress)

    # Progress

    def _after(self, result: Played) -> int:
        """The position that the box went on to."""
        return self._event.position_after(result.deal, result.logged.result in ENDS_MISSION)

    @cached_property
    def _box_seconds(self) -> int:
        """The playing time as the crew's present box counts it."""
        seen = self._sighting if self._sighting and self._sighting.issue == self.issue else None
        since = self._event.positions[seen.next] if seen else 0
        return (seen.seconds if seen else 0) + sum(
            result.logged.seconds
            for result in self._all
            if result.issue == self.issue and result.position >= since
        )

    @property
    def next(self) -> Deal | None:
        """As far as is known, and whatever the time."""
        return self._event.deal_at(self.reached)

    @property
    def first_unseen(self) -> int:
        """The position of the first deal that the crew is not known to have begun."""
        begun = [self._event.positions[s.next] + 1 for s in self._sightings if s.under_way]
        return max([self.reached, *begun])

    @property
    def _has_box(self) -> bool:
        seen = self._sighting
        return bool(self.issue) and not (seen and seen.issue == self.issue and seen.released)

    @cached_property
    def state(self) -> str:
        """One of: waiting (for a box), playing, finished, out of time, withdrawn."""
        if self.withdrawn:
            return "withdrawn"
        if self.reached == len(self._event.order):
            return "finished"
        if 0 < self._event.time_limit <= self._box_seconds:
            return "out of time"
        return "playing" if self._has_box else "waiting"

    @property
    def is_done(self) -> bool:
        return self.state not in ("waiting", "playing")

    @property
    def last_sync(self) -> float | None:
        times = [*(s.at for s in self._sightings), *(r.logged.before or 0 for r in self._all)]
        return max(times, default=0) or None

    @property
    def box(self) -> str | None:
        boxes = [s.box for s in self._sightings if s.issue == self.issue]
        boxes += [result.logged.table_id for result in self._all if result.issue == self.issue]
        return boxes[0] if boxes and self.state != "waiting" else None

    # Doubts

    @cached_property
    def missing(self) -> list[Deal]:
        """Deals that the crew has left behind, with no result here and no score ruled."""
        missing = []
        for score in self.missions:
            played = self._played[score.mission]
            first = self._event.positions[Deal(score.mission, 1)]
            passed = min(self.reached - first, self._event.rules.attempts)
            if played and played[-1].logged.result in ENDS_MISSION:
                passed = score.attempts
            elif passed == self._event.rules.attempts:
                passed = min(passed, score.attempts + 1)  # which may have ended the mission
            if passed > 0 and not score.ruled:
                deals = self._event.order[first : first + passed]
                missing += [deal for deal in deals if deal not in self.results]
        return missing

    def _doubts(self) -> Iterator[tuple[Deal, str, str]]:
        for deal in self.missing:
            yield deal, "missing", "No result has arrived."
        closed_at = self._event.closed_at
        for deal, result in self.results.items():
            if restarts := result.logged.restarts:
                times = "once" if restarts == 1 else f"{restarts} times"
                yield deal, "restart", f"The box restarted {times} during the attempt."
            if result.result == "invalid":
                yield deal, "invalid", "Not the event's deal or rules. It counts as lost."
            late = closed_at and (result.logged.before or 0) > closed_at
            if late and result.result == "won":
                yield deal, "late", "This win arrived after the event was closed."
        for deal, _, _, logged in self._all:
            if deal not in self.results or self.results[deal].logged is not logged:
                box = logged.table_id
                yield deal, "twice", f"Box {box} played it too. That result does not count."

    @cached_property
    def flags(self) -> list[Flag]:
        ruled = {flag for ruling in self.rulings for flag in ruling.settles}
        doubts = sorted(self._doubts(), key=lambda doubt: self._event.positions[doubt[0]])
        return [Flag(self.crew, *doubt, settled=doubt[:2] in ruled) for doubt in doubts]
