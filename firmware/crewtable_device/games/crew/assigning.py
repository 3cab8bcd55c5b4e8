"""Before the first trick: naming players, turning up tasks, and sharing them out."""

from crewtable_core.games.crew import mission as missions
from crewtable_core.games.crew import pack, verbs
from crewtable_core.tricks import cards
from crewtable_core.tricks.deal import NOBODY
from crewtable_device.games.crew import words
from crewtable_device.pads.pad import CENTRE
from crewtable_device.panel import screen
from crewtable_device.tricks.attempt_scene import AttemptScene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_core.games.crew.referee import Referee
    from crewtable_device.games.crew.session import Session
    from crewtable_device.pads.pad import Pad


class Preparing(AttemptScene):
    session: "Session"
    referee: "Referee"

    def on_other_card(self, pad: "Pad", card: int) -> bool:
        return self.on_task_card(pad, card ^ pack.TASK_CARD)

    def on_task_card(self, pad: "Pad", task: int) -> bool:
        return True


class Naming(Preparing):
    """The player who is named presses their button."""

    _first_role = NOBODY

    def awaited(self) -> "list[int]":
        chooses = self.referee.mission.naming == missions.NAMES_CHOSEN
        return [self.referee.turn] if chooses else []

    def on_button(self, seat: int, long: bool) -> None:
        mission, commander = self.referee.mission, self.referee.setup.commander
        if mission.naming == missions.NAMES_CHOSEN:
            self.session.act(commander, verbs.CHOOSE, seat)
        elif mission.naming == missions.NAMES_HOLDER:
            self.session.act(seat, verbs.ANNOUNCE, mission.announced_card)
        elif self._first_role in (NOBODY, seat):  # a second press takes it back
            self._first_role = seat if self._first_role == NOBODY else NOBODY
            self.ui.acknowledge(self.seats.places[seat])
        else:
            self.session.act(commander, verbs.ROLES, self._first_role, seat)

    def draw(self) -> None:
        mission, say = self.referee.mission, self.ui.say
        if mission.naming == missions.NAMES_HOLDER:
            key = "ask_holder" if self.seats.jarvis == NOBODY else "ask_holder_jarvis"
            text = say(key, self.session.card_name(mission.announced_card))
        elif mission.naming == missions.NAMES_CHOSEN:
            key = "ask_mood" if mission.options & missions.ASKS_GOOD_OR_BAD else "ask_yes_no"
            key = "ask_mute" if mission.options & missions.MUTES_CHOSEN else key
            key = "ask_decision" if mission.assignment == missions.DECISION else key
            text = say(key, self.seats.name(self.referee.turn))
        elif self._first_role == NOBODY:
            text = say("ask_first_role")
        else:
            text = say("ask_last_role", self.seats.name(self._first_role))
        self.ui.page(self.title("naming"), screen.wrap(text), "keys_goal")


class TaskScene(Preparing):
    """Shows the tasks in four rows of three, above two rows of prompts."""

    def task_rows(self, marked: int) -> "list[str]":
        tasks, rows = self.referee.tasks, [""] * 4
        for index in range(len(tasks.cards)):
            owner = tasks.owners[index]
            cell = ("▶" if index == marked else " ") + words.task(tasks, index)
            cell += "" if owner == NOBODY else ":" + self.seats.label(owner)
            rows[index // 3] += screen.pad(cell, 7)
        return rows


class Revealing(TaskScene):
    def awaited(self) -> "list[int]":
        return []

    def light(self) -> None:
        self.table.pads.favour(CENTRE)

    def on_task_card(self, pad: "Pad", task: int) -> bool:
        if task not in pack.task_cards(self.referee.setup.hard):
            self.ui.refuse(pad.place, "not_in_game")
            return False
        if task in self.referee.tasks.cards:
            return True
        if not self.referee.setup.allows(task):
            self.ui.refuse(pad.place, "not_next")
            return False
        self.ui.acknowledge(None)
        self.session.reveal(task)
        self.session.advance()
        return True

    def draw(self) -> None:
        setup = self.referee.setup
        fixed, place = setup.mission.fixed, len(setup.tasks)
        if any(fixed[place : place + 1]):
            prompt = self.ui.say("ask_fixed", cards.sign(fixed[place]))
        else:
            prompt = self.ui.say("reveal_task", place + 1, setup.mission.task_count)
        self.ui.page(self.title("tasks"), self.task_rows(-1) + screen.wrap(prompt), "keys_goal")


class Draft(TaskScene):
    def __init__(self, session: "Session") -> None:
        super().__init__(session)
        self._tagged = session.uses_task_cards()
        self._marked = 0

    def _free_task(self, start: int) -> int:
        owners = self.referee.tasks.owners
        return (start + (owners[start:] + owners).index(NOBODY)) % len(owners)

    def on_task_card(self, pad: "Pad", task: int) -> bool:
        tasks = self.referee.tasks
        seat = self.seats.laid_by(pad, self.referee.turn)
        if seat == NOBODY or (task in tasks.cards and tasks.owner(task) != NOBODY):
            return True
        self.session.act(seat, verbs.TAKE, task, 0, pad.place)
        return False

    def on_button(self, seat: int, long: bool) -> None:
        turn = self.referee.turn
        for_jarvis = turn == self.seats.jarvis and seat == self.referee.setup.commander
        if seat != turn and not for_jarvis:
            self.ui.refuse(self.seats.places[seat], "not_your_turn")
        elif long:
            self.on_right_key()
        else:
            self.on_middle_key()

    def on_middle_key(self) -> None:
        self._marked = self._free_task(self._free_task(self._marked) + 1)

    def on_right_key(self) -> None:
        task = self.referee.tasks.cards[self._free_task(self._marked)]
        self.session.act(self.referee.turn, verbs.TAKE, task)

    def draw(self) -> None:
        judge, say = self.referee, self.ui.say
        tap = "draft_centre" if self.seats.pad(judge.turn).place == CENTRE else "draft_tagged"
        how = say(tap if self._tagged else "draft_drawn")
        if judge.may_change_tokens(missions.ALLOWS_SWAP | missions.ALLOWS_MOVE):
            how = say("hint_tokens")
        prompts = [say("draft_turn", self.seats.name(judge.turn)), self.pad_trouble() or how]
        rows = self.task_rows(self._free_task(self._marked))
        self.ui.page(self.title("tasks"), rows + prompts, "keys_draft")


class Distribution(TaskScene):
    def on_button(self, seat: int, long: bool) -> None:
        tasks = self.referee.tasks
        self.session.act(self.referee.turn, verbs.GIVE, tasks.cards[tasks.assigned()], seat)

    def draw(self) -> None:
        tasks = self.referee.tasks
        prompt = self.ui.say("give_task", cards.sign(tasks.cards[tasks.assigned()]))
        rows = self.task_rows(tasks.assigned()) + screen.wrap(prompt)
        self.ui.page(self.title("distribution"), rows, "keys_goal")
