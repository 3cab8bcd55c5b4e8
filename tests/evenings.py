"""A crew that plays records on a table and can stop between tricks, for tests that break things."""

from functools import cache

from crewtable.crew import players, records
from crewtable_core.crew import actions
from samples import records as samples


@cache
def campaign_wins():
    """Scanned wins of campaign missions, shortest first."""
    wins = [record for record in samples("wins") if isinstance(record["mission"], int)]
    return sorted(wins, key=lambda record: len(record["actions"]))


def short_win():
    def tricks(record):
        setup, steps = records.read_record(record)
        return sum(step[1] == actions.PLAY for step in steps) // setup.seats

    return next(record for record in campaign_wins() if tricks(record) >= 2)


def lose_power(table, files=None):
    """Somebody may change files while it is off."""
    table.esp32.power_off()
    table.gather()
    table.flash.write_files(files or {})
    table.switch_on()


class Evening:
    def __init__(self, table):
        self.table = table

    def play(self, record, tricks):
        setup, steps = records.read_record(record)
        self.crew, self.steps = players.seat_crew(self.table, setup), list(steps)
        self.crew.turn_up_tasks()
        self.play_on(tricks)

    def play_on(self, tricks):
        while self.steps and self.crew.attempt.referee.tricks < tricks:
            self.crew.act(self.steps.pop(0))

    def finish(self):
        self.play_on(tricks=99)
        assert not self.crew.move_on()
