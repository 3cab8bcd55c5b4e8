"""The menu during an attempt. It offers only what the rules allow at that moment."""

from crewtable_core.games.crew import mission as missions
from crewtable_core.games.crew import pack, verbs
from crewtable_core.games.crew.attempt import Attempt
from crewtable_core.tricks import actions, phases
from crewtable_device import screen
from crewtable_device.crew import words
from crewtable_device.crew.session import LOG_BYTES_FOR_UNDO
from crewtable_device.tools.menu import Menu, Pages, Question

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from crewtable_core.tricks.actions import Action
    from crewtable_device.crew.session import Session
    from crewtable_device.tools.menu import Item

_NAMING_VERBS = (verbs.CHOOSE, verbs.ROLES, verbs.ANNOUNCE)


def open_last_trick(session: "Session") -> None:
    assert session.attempt
    judge, table = session.attempt.referee, session.table
    lines = []
    for index, card in enumerate(judge.last_trick):
        seat = (judge.last_leader + index) % judge.setup.seats
        mark = " ✓" if seat == judge.winners[-1] else ""
        lines.append(screen.pad(session.seats.name(seat), 9) + words.card_name(table, card) + mark)
    Pages(table, table.say("last_trick"), lines)


class AttemptMenu(Menu):
    def __init__(self, session: "Session") -> None:
        super().__init__(session.table, session.table.say("menu"), self._list)
        assert session.attempt
        self._session = session
        self._attempt = session.attempt
        self._referee = session.attempt.referee
        self._commander = session.attempt.setup.commander

    def _list(self) -> "list[Item]":
        judge, attempt = self._referee, self._attempt
        event = self._session.event
        under_way = judge.phase != phases.OVER
        before_play = under_way and not event and self._is_before_play()
        may_undo = len(attempt.log) < LOG_BYTES_FOR_UNDO and (not event or event.plan.allows_undo)
        offers: list[tuple[object, str, Callable[[], object]]] = [
            (judge.may_signal_distress(), "distress", lambda: self._choose(verbs.DISTRESS)),
            (judge.may_hand_over(), "hand_over", lambda: self._choose(verbs.HANDOVER)),
            (
                judge.may_change_tokens(missions.ALLOWS_SWAP),
                "swap_tokens",
                lambda: self._choose(verbs.SWAP),
            ),
            (
                judge.may_change_tokens(missions.ALLOWS_MOVE),
                "move_token",
                lambda: self._choose(verbs.MOVE),
            ),
            (attempt.standing and may_undo, "undo", self._undo),
            (before_play and self._may_unreveal(), "unreveal", self._unreveal),
            (judge.tricks, "last_trick", lambda: open_last_trick(self._session)),
            (True, "goal", self._goal),
            (under_way, "give_up", lambda: self._stop("give_up", actions.GIVE_UP)),
            (under_way, "abandon", lambda: self._stop("abandon", verbs.ABANDON)),
            (before_play and not attempt.standing, "misdeal", self._misdeal),
            (True, "settings", self._preferences),
        ]
        return [(self.table.say(key), action) for offered, key, action in offers if offered]

    def _is_before_play(self) -> bool:
        """No card has been played or radioed, not even one that was undone. Refused ones aside."""
        if not self._referee.untouched or self._referee.distress:
            return False
        done = [action[1] for action in actions.decode(self._attempt.log)]
        return not (actions.UNDO in done and (actions.PLAY in done or actions.RADIO in done))

    def _may_unreveal(self) -> bool:
        """The last task turned up goes back if no action has been about it."""
        drawn = self._referee.tasks.cards
        if not drawn or not self._session.uses_task_cards():
            return False
        return all(
            verb in _NAMING_VERBS or (verb == verbs.GIVE and task != drawn[-1])
            for _, verb, task, _ in actions.decode(self._attempt.standing)
        )

    def _ask(self, title: str, text: str, on_yes: "Callable[[], object]") -> None:
        Question(self.table, self.table.say(title), screen.wrap(text), on_yes)

    def _choose(self, verb: int) -> None:
        from crewtable_device.crew.choices import open_choice

        open_choice(self._session, verb)

    def _last_action(self) -> "Action":
        last = self._attempt.last_action()
        assert last
        return last

    def _undo(self) -> None:
        session = self._session
        seat, verb, first, _ = self._last_action()
        names_card = verb in (
            actions.PLAY,
            verbs.TAKE,
            actions.RADIO,
            verbs.GIVE,
            actions.AUDIT,
        )
        card = words.card_name(self.table, first) if names_card and first else ""
        text = self.table.say(f"undo_{verb}", session.seats.name(seat), card)

        def undo() -> None:
            if session.is_dealing:  # abandoned without a deal, so there is no attempt to return to
                self._discard()
            else:
                session.act(seat, actions.UNDO)
            # Unscanned, one press passed every seat's card.
            while verb == actions.PASS and self._last_action()[1:3] == (actions.PASS, 0):
                session.act(seat, actions.UNDO)
            pad = session.seats.pad(seat)
            pad.needs_clearing = bool(pad.seen)
            self.table.acknowledge(session.seats.places[seat])
            self.table.notify(self.table.say("undone", text))

        self._ask("undo", text, undo)

    def _unreveal(self) -> None:
        setup, session = self._attempt.setup, self._session

        def take_back() -> None:
            from crewtable_device.crew.assigning import scene_for

            # Refused and undone actions go too: they may name a task that is no longer there.
            setup.tasks = setup.tasks[:-1]
            session.attempt = Attempt(setup)
            session.attempt.replay(self._attempt.standing)
            session.save()
            session.advance()
            session.scene = scene_for(session)

        card = words.card_name(self.table, setup.tasks[-1] | pack.TASK_CARD)
        self._ask("unreveal", card, take_back)

    def _goal(self) -> None:
        self.close()
        self.table.tidy()
        from crewtable_device.crew.briefing import open_briefing

        open_briefing(self.table, self._referee.mission)

    def _stop(self, key: str, verb: int) -> None:
        self._ask(
            key, self.table.say(key + "_costs"), lambda: self._session.act(self._commander, verb)
        )

    def _misdeal(self) -> None:
        self._ask("misdeal", self.table.say("misdeal_costs"), self._discard)

    def _discard(self) -> None:
        self.table.store.discard()
        self._session.to_lobby(self._referee.mission.number)

    def _preferences(self) -> None:
        from crewtable_device.tools.preferences import open_preferences

        open_preferences(self.table)
