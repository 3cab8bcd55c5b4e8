"""A crew that plays records on a table and can stop anywhere, for tests that break things."""

from functools import cache

from crewtable.firmware.bundle import firmware_files
from crewtable.games.crew import players, records
from crewtable.sim.esp32 import Flash
from crewtable_core.tricks import actions
from samples import records as samples
from soak import seeds

RUNTIMES = [("cpython", "micropython")[index] for index in seeds(1, 2)]  # the slow one in a soak


@cache
def short_win():
    """Mission 1, won in two tricks."""
    return samples("wins")[0]


def lose_power(table, files=None):
    """Somebody may change files while it is off."""
    table.esp32.power_off()
    table.gather()
    table.flash.write_files(files or {})
    table.switch_on()


def data_of(table):
    """A flash with this table's data and no firmware, to go on with on another runtime."""
    firmware, flash = firmware_files(table.profile, compiled=False), Flash()
    found = {f"/{path}": content for path, content in table.flash.read_files().items()}
    flash.write_files({path: content for path, content in found.items() if path not in firmware})
    return flash


class Evening:
    def __init__(self, table, record=None):
        self.setup, self.steps = records.read_record(record or short_win())
        self.done = 0
        self.crew = players.Crew(table, self.setup)

    @property
    def referee(self):
        return self.crew.attempt.referee

    def deal(self):
        self.crew = players.seat_crew(self.crew.table, self.setup)
        return self

    def step(self):
        self.done += 1
        self.crew.act(self.steps[self.done - 1])

    def play(self, tricks=99):
        self.crew.turn_up_tasks()
        while self.done < len(self.steps) and self.referee.tricks < tricks:
            self.step()
        return self

    def finish(self):
        self.play()
        assert not self.crew.move_on()

    def recall(self, tasks, done):
        """Goes through the first tasks and steps in the players' heads alone."""
        for task in self.setup.tasks[:tasks]:
            self.crew.attempt.setup.tasks.append(task)
            self.referee.reveal(task)
        for step in self.steps[:done]:
            self.crew.attempt.act(*step)
        self.done = done
        return self

    def in_view(self):
        """The tasks and the actions that stand, as a spectator knows them."""
        return len(self.crew.attempt.setup.tasks), public(self.crew.attempt.standing)


def one_trick_in(make_table, runtime="cpython"):
    """A box that has restarted after the first of two tricks, and its crew."""
    rehearsal = Evening(make_table("box")).deal().play(tricks=1)
    table = make_table("box", runtime, data_of(rehearsal.crew.table))
    return table, Evening(table).recall(tasks=1, done=rehearsal.done)


def public(log):
    """Without passed cards, and without seats but for plays: the menu cannot tell who uses it."""
    return [
        step[:2] if step[1] == actions.PASS else step if step[1] == actions.PLAY else step[1:]
        for step in actions.decode(log)
    ]
