"""The Crew at the table: keeps the attempt, saves it, and shows the scene that its phase needs."""

import os
from time import ticks_add, ticks_diff, ticks_ms

from crewtable_core import refusals
from crewtable_core.games import crew
from crewtable_core.games.crew import attempt, pack, preparation, verbs
from crewtable_core.games.crew.campaign import Campaign
from crewtable_core.games.crew.event import PROGRESS_KEY
from crewtable_core.games.crew.referee import Referee
from crewtable_core.tricks import actions, phases
from crewtable_device.crew import words
from crewtable_device.crew.seats import Seats
from crewtable_device.pads import CENTRE
from crewtable_device.scene import Game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_core.games.crew.setup import Setup
    from crewtable_device.crew.event.duplicate import Duplicate
    from crewtable_device.table import Table

# These bound an attempt's size on flash. Past the first, refusals are no longer logged.
_LOG_BYTES_FOR_REFUSALS = 1500
LOG_BYTES_FOR_UNDO = 3000
_GATHERING_MS = 700  # after a trick, nobody leads sooner than this
_NO_ATTEMPT = -1


def random_below(limit: int) -> int:
    return int.from_bytes(os.urandom(3), "little") % limit


class Session(Game):
    NUMBER = crew.GAME

    def __init__(self, table: "Table") -> None:
        self.table = table
        self.seats = Seats(table)
        self.load_progress()
        self.attempt: attempt.Attempt | None = None
        self.is_dealing = False
        self._phase = _NO_ATTEMPT
        self._gathered_at = ticks_ms()
        entry = table.store.entry
        if not entry:
            self.to_lobby()
            return
        setup, log = attempt.decode(entry.body)
        self.attempt, standing = attempt.Attempt(setup), table.store.shortcut(entry.body)
        self.attempt.replay(log if standing is None else standing)
        self.attempt.log = bytearray(log)
        judge = self.attempt.referee
        if judge.phase == phases.OVER:
            self.file()
            table.notify(table.say(judge.result, judge.mission.number))  # perhaps not yet seen
            return
        if len(self.seats.places) != setup.seats:  # the settings were lost
            self.seats.places, self.seats.jarvis = list(range(setup.seats)), setup.jarvis
        entry.restarts += 1
        table.store.write()
        self.advance()
        table.notify(table.say("resumed"))

    def load_progress(self) -> None:
        progress = self.table.store.progress
        self.campaign = Campaign(progress.get(crew.GAME, b""))
        self.event: Duplicate | None = None
        if PROGRESS_KEY in progress:
            from crewtable_device.crew.event import duplicate

            self.event = duplicate.Duplicate(self)

    def status(self) -> str:
        if not self.attempt:
            return "playing" if self.is_dealing else "idle"
        return "result" if self.attempt.referee.phase == phases.OVER else "playing"

    def may_stall(self) -> bool:
        gathering = 0 < ticks_diff(self._gathered_at, ticks_ms()) <= _GATHERING_MS
        return gathering or self.status() != "playing"

    def public_view(self) -> bytes:
        """The attempt as if it were unscanned. Its tasks are public: none is drawn before time."""
        if not self.attempt or self.event:  # other crews have yet to play an event's deal
            return b""
        return self.attempt.public_view()

    def card_name(self, card: int) -> str:
        return words.card_name(self.table, card)

    def scans_hands(self) -> bool:
        return bool(self.table.settings.get("scanned", self.table.scans_by_default))

    def has_task_cards(self) -> bool:
        tags = [card | pack.TASK_CARD for card in pack.task_cards(False)]
        return self.table.decks.has_all(tags)

    def uses_task_cards(self) -> bool:
        wanted = self.table.settings.get("task_cards", True) and not self.event
        return wanted and self.has_task_cards()

    def to_lobby(self, mission: int = 0) -> None:
        from crewtable_device.crew.lobby import Lobby

        self.attempt, self.is_dealing, self._phase = None, False, _NO_ATTEMPT
        self.table.moved_on()
        self.scene = self.event.lobby() if self.event else Lobby(self, mission)

    def begin(self, setup: "Setup", first_verb: "int | None" = None) -> None:
        self.attempt, self.is_dealing, self._phase = attempt.Attempt(setup), False, _NO_ATTEMPT
        self.table.store.begin(crew.GAME)
        if first_verb is not None:
            self.attempt.act(setup.commander, first_verb)
        self.advance()

    def save(self) -> None:
        assert self.attempt
        standing = self.attempt.standing  # resuming from the log would replay it at every undo
        shortcut = None if standing == self.attempt.log else bytes(standing)
        self.table.save(self.attempt.encode(), shortcut)

    def file(self) -> None:
        """The crew moves on: the result is final, and hosts may have it."""
        assert self.attempt
        judge = self.attempt.referee
        self.save()
        self.campaign.note(judge.mission.number, judge.result, judge.distress)
        if self.event:
            self.event.file()
        else:
            self.table.store.file(bytes(self.campaign.encoded))
        self.to_lobby(0 if judge.result in ("won", "abandoned") else judge.mission.number)
        self.table.tidy()

    def act(self, seat: int, verb: int, first: int = 0, second: int = 0, pad: int = 0) -> bool:
        """Answers an action with lights and sound. `pad` is the place of the pad used, if any."""
        current = self.attempt
        assert current
        judge, table, places = current.referee, self.table, self.seats.places
        logged, phase = len(current.log), judge.phase
        refusal = current.act(seat, verb, first, second)
        if refusal:
            # A replay knows all tasks from the start, and could accept what waited for one.
            if phase in (preparation.REVEALING, phases.OVER) or logged > _LOG_BYTES_FOR_REFUSALS:
                current.log = current.log[:logged]
            # A shared pad knows a seat by the card's holder, whom no light may give away.
            self._explain(CENTRE if pad == CENTRE else places[seat], verb, refusal, judge)
            return False
        if verb == actions.PLAY:
            goes_on = judge.trick and judge.phase == phases.PLAYING
            table.lights.pass_turn(places[seat], places[judge.turn] if goes_on else None)
        elif verb == actions.UNDO:
            self._phase = _NO_ATTEMPT
        else:
            table.acknowledge(places[seat])
        self.advance()
        ended_trick = verb == actions.PLAY and not judge.trick
        self._gathered_at = ticks_add(ticks_ms(), _GATHERING_MS * ended_trick)
        return True

    def _explain(self, place: int, verb: int, refusal: str, judge: Referee) -> None:
        table = self.table
        if refusal == refusals.FOLLOW_SUIT:
            table.refuse(place, refusal, table.say(f"suit_{judge.trick[0] >> 4}"))
        elif verb == actions.PASS and refusal != refusals.NOT_YOUR_TURN:
            table.refuse(place, "pass_another")  # one text, so that it tells nothing of the card
        elif verb == actions.RADIO and refusal != refusals.NOT_IN_HAND:
            table.refuse(place, "radio_" + refusal)
        elif refusal == refusals.NOT_ALLOWED:
            other = "audit_full" if verb == actions.AUDIT else "someone_else"
            table.refuse(place, "uneven_gift" if verb == verbs.GIVE else other)
        else:
            table.refuse(place, refusal)

    def reveal(self, task: int) -> None:
        assert self.attempt
        self.attempt.setup.tasks.append(task)
        self.attempt.referee.reveal(task)

    def advance(self) -> None:
        """Saves, unless more cards are about to come, and only then shows what follows."""
        assert self.attempt
        judge = self.attempt.referee
        self.table.moved_on()
        if self.event and self.event.steps_in():
            return
        if judge.phase == preparation.REVEALING and not self.uses_task_cards():
            pile = [c for c in pack.task_cards(judge.setup.hard) if c not in judge.tasks.cards]
            while judge.phase == preparation.REVEALING:
                self.reveal(pile.pop(random_below(len(pile))))
        phase = judge.phase
        between_tricks = phase == phases.PLAYING and not judge.trick
        if phase != self._phase or between_tricks or phase == preparation.ASSIGNING:
            self.save()
        if phase != self._phase or between_tricks:
            self.table.tidy()
        if phase != self._phase:
            self._phase = phase
            self._show(phase)

    def _show(self, phase: int) -> None:
        if phase == phases.OVER:
            from crewtable_device.crew.result import Result

            self.scene = Result(self)
        elif phase == phases.PLAYING:
            from crewtable_device.crew.playing import Playing

            self.scene = Playing(self)
        elif phase == phases.PASSING:
            from crewtable_device.crew.passing import Passing

            self.scene = Passing(self)
        else:
            from crewtable_device.crew import assigning

            self.scene = assigning.scene_for(self)
