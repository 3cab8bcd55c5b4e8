"""One crew's event: the results that count, its scores, where it stands, and what looks wrong."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from crewtable.logbook.database import Logged
from crewtable.tournament.event import Event
from crewtable.tournament.notes import Crew, Deal, Ruling, Sighting
from crewtable_core.crew import actions, attempt, campaign


class Result(NamedTuple):
    deal: Deal
    issue: int
    logged: Logged  # with the hands and the play: ask Board.is_open before showing it
    undos: int
    is_sound: bool  # played with the event's deal and under its rules

    @property
    def result(self) -> str:
        return self.logged.result if self.is_sound else "invalid"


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


def to_result(event: Event, crew: Crew, deal: Deal, issue: int, logged: Logged) -> Result:
    played, log = attempt.decode(logged.body)
    dealt = event.shared_setup(crew.players, deal)
    undos = sum(verb == actions.UNDO for _, verb, _, _ in actions.decode(log))
    same_deal = played.hands == dealt.hands and dealt.tasks.startswith(played.tasks)
    never_dealt = not played.hands and logged.result in ("given_up", "abandoned", "open")
    same_mission = played.mission.encoded == dealt.mission.encoded
    is_sound = (same_deal or never_dealt) and same_mission and (event.rules.undo or not undos)
    return Result(deal, issue, logged, undos, is_sound)


class Scorecard:
    def __init__(
        self,
        event: Event,
        crew: Crew,
        results: list[Result],
        sightings: list[Sighting],
        rulings: list[Ruling],
    ) -> None:
        self._event = event
        self.crew = crew
        self.rulings = rulings
        self.results: dict[Deal, Result] = {}  # those that count, in the order of play
        self._played: dict[int, list[Result]] = {mission: [] for mission in event.rules.missions}
        self._surplus: list[Result] = []
        self._all = sorted(
            results, key=lambda r: (event.position(r.deal), r.issue, r.logged.serial, r.logged.hash)
        )
        ended = set()
        for result in self._all:
            if result.deal in self.results or result.deal.mission in ended:
                self._surplus.append(result)
                continue
            self.results[result.deal] = result
            self._played[result.deal.mission].append(result)
            if result.result in ("won", "abandoned"):
                ended.add(result.deal.mission)
        self._sightings = sightings
        # By progress before time, since two laptops' clocks may differ.
        self.sighting = max(
            sightings,
            key=lambda s: (s.issue, event.position(s.next), s.under_way, s.released, s.at),
            default=None,
        )
        self.issue = max([0, *(s.issue for s in sightings), *(r.issue for r in results)])
        self.missions = [self._score(mission) for mission in event.rules.missions]
        self.points = sum(ruling.value for ruling in rulings if ruling.action == "points")
        self.total = sum(mission.score for mission in self.missions) + self.points
        self.won = sum(mission.won for mission in self.missions)
        self.distress = sum(mission.distress for mission in self.missions)
        self.seconds = max(self._box_seconds(), sum(r.logged.seconds for r in self._all))
        # The position of the first deal that the crew is not known to have left behind
        self.reached = max(
            [0, *(event.position(s.next) for s in sightings), *map(self._after, self._all)]
        )
        moves = [ruling.action for ruling in rulings if ruling.action in ("withdraw", "reinstate")]
        self.withdrawn = moves[-1:] == ["withdraw"]

    # Scores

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

    def _after(self, result: Result) -> int:
        """The position that the box went on to."""
        mission_over = result.logged.result in ("won", "abandoned")
        last = Deal(result.deal.mission, self._event.rules.attempts)
        return self._event.position(last if mission_over else result.deal) + 1

    def _box_seconds(self) -> int:
        """The playing time as the crew's present box counts it."""
        seen = self.sighting if self.sighting and self.sighting.issue == self.issue else None
        since = self._event.position(seen.next) if seen else 0
        return (seen.seconds if seen else 0) + sum(
            result.logged.seconds
            for result in self._all
            if result.issue == self.issue and self._event.position(result.deal) >= since
        )

    @property
    def next(self) -> Deal | None:
        """As far as is known, and whatever the time."""
        return next(iter(self._event.all_deals()[self.reached :]), None)

    @property
    def first_unseen(self) -> int:
        """The position of the first deal that the crew is not known to have begun."""
        begun = [self._event.position(s.next) + 1 for s in self._sightings if s.under_way]
        return max([self.reached, *begun])

    @property
    def has_box(self) -> bool:
        seen = self.sighting
        return bool(self.issue) and not (seen and seen.issue == self.issue and seen.released)

    @cached_property
    def state(self) -> str:
        """One of: waiting (for a box), playing, finished, out of time, withdrawn."""
        if self.withdrawn:
            return "withdrawn"
        if self.reached == self._event.position(None):
            return "finished"
        if 0 < self._event.time_limit <= self._box_seconds():
            return "out of time"
        return "playing" if self.has_box else "waiting"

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
            first = self._event.position(Deal(score.mission, 1))
            passed = min(self.reached - first, self._event.rules.attempts)
            if played and played[-1].logged.result in ("won", "abandoned"):
                passed = score.attempts
            elif passed == self._event.rules.attempts:
                passed = min(passed, score.attempts + 1)  # which may have ended the mission
            deals = [Deal(score.mission, number + 1) for number in range(passed)]
            missing += [deal for deal in deals if deal not in self.results and not score.ruled]
        return missing

    def _doubts(self) -> Iterator[tuple[Deal, str, str]]:
        for deal in self.missing:
            yield deal, "missing", "No result has arrived."
        closed_at = self._event.closed_at
        for deal, result in self.results.items():
            if restarts := result.logged.restarts:
                times = "once" if restarts == 1 else f"{restarts} times"
                yield deal, "restart", f"The box restarted {times} during the attempt."
            if not result.is_sound:
                yield deal, "invalid", "Not the event's deal or rules. It counts as lost."
            late = closed_at and (result.logged.before or 0) > closed_at
            if late and result.result == "won":
                yield deal, "late", "This win arrived after the event was closed."
        for result in self._surplus:
            box = result.logged.table_id
            yield result.deal, "twice", f"Box {box} played it too. That result does not count."

    @property
    def flags(self) -> list[Flag]:
        ruled = {flag for ruling in self.rulings for flag in ruling.settles}
        doubts = sorted(self._doubts(), key=lambda doubt: self._event.position(doubt[0]))
        return [Flag(self.crew, *doubt, settled=doubt[:2] in ruled) for doubt in doubts]
