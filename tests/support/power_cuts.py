"""Power cuts made cheap: one run's flash writes are recorded, and then replayed up to each one."""

from contextlib import contextmanager

from crewtable.sim.table import VirtualTable


class Recording:
    """`witness` is asked at each write for what people have seen so far."""

    def __init__(self, flash, witness=lambda: None):
        self._before = flash.copy()
        self.writes = []
        for name in ("program", "erase"):
            setattr(flash, name, self._spy(name, getattr(flash, name), witness))

    def _spy(self, name, write, witness):
        def spy(*arguments):
            self.writes.append((name, arguments[:-1], witness()))
            write(*arguments)

        return spy

    def cuts(self, random, most=None):
        """Each flash as a cut half way through a write leaves it, with what people had seen."""
        count, flash = len(self.writes), self._before.copy()
        chosen = set(random.sample(range(count), min(count, most or count)))
        for index, (name, arguments, seen) in enumerate(self.writes[:count]):
            if index in chosen:
                torn = flash.copy()
                getattr(torn, name)(*arguments, torn=True)
                yield torn, seen
            getattr(flash, name)(*arguments)


@contextmanager
def restarted(table, flash):
    """A table like this one, on that flash, as soon as its main loop runs."""
    twin = VirtualTable(table.profile, table.esp32.runtime, flash, install=False, seed=2)
    try:
        twin.esp32.power_on()
        twin.wait_ticks(2)  # the start looks at the buttons once, before its loop does
        assert twin.ticks > 1, "the table does not start"
        yield twin
    finally:
        twin.esp32.power_off()
