"""Each fault of the serial link, at seeded points of a sync with the virtual table."""

import tracemalloc
from contextlib import suppress
from random import Random

import pytest

from crewtable.games.crew import players, records
from crewtable.link.client import GREETING_S, Link, LinkError
from crewtable.link.sync import sync
from crewtable.logbook.database import Logbook
from crewtable.profile import load_profile
from crewtable.sim.board import Board
from crewtable.sim.esp32 import Esp32, Flash, LineNoise
from crewtable.sim.stock import stock_journal
from crewtable.sim.table import VirtualTable
from journals import entries, stored
from samples import records as samples
from soak import seeds

PLAYED = entries(20) + entries(2, first=21, label=b"x" * 6500)  # two segments


class Killed(BaseException):
    pass


def kill_host(table, port, random):
    def read(_):
        raise Killed

    port.read = read


def garble(direction):
    def fault(table, port, random):
        noise = LineNoise(0.0005, 0.0005, 0.0005, seed=random.getrandbits(30))
        storm = LineNoise(0.05, 0.05, 0.05, seed=random.getrandbits(30))
        setattr(table.esp32.uart, direction, storm)
        clock = table.board.clock
        clock.at(clock.now_us + 1e6, lambda: setattr(table.esp32.uart, direction, noise))

    return fault


def cut_power(table, port, random):
    table.esp32.power_off()
    table.board.clock.at(table.board.clock.now_us + 5e5, table.esp32.power_on)


# Those that the same sync rides out, and those that end it
PASSING = {
    "noise to the host": garble("to_host_fault"),
    "noise to the table": garble("to_device_fault"),
    "reboot": lambda table, *_: table.esp32.reset(),
    "power cut": cut_power,
    "stray ctrl-c": lambda _, port, __: port.write(b"\x03"),
    "left at the raw repl": lambda _, port, __: port.write(b"\x03" + b"\x01" * 400),
    "flood": lambda _, port, random: port.write(b"@1" + random.randbytes(1000).hex().encode()),
}
FATAL = {"pulled cable": lambda _, port, __: port.pull_cable(), "killed host": kill_host}


@pytest.fixture(scope="module")
def stocked(tmp_path_factory):
    """A table's flash, and how long it takes to sync undisturbed."""
    with VirtualTable(load_profile("box"), seed=1) as table:
        stock_journal(table, PLAYED)
        flash, started_ms = table.flash.copy(), table.now_ms
        with table.link() as link, Logbook(tmp_path_factory.mktemp("timing") / "log") as logbook:
            sync(link, logbook)
        return flash, table.now_ms - started_ms


@pytest.mark.parametrize("seed", seeds(3, 60))
@pytest.mark.parametrize("name", PASSING | FATAL)
def test_each_attempt_is_stored_once_whatever_befalls_a_sync(stocked, logbook, name, seed):
    random, (flash, sync_ms) = Random(f"{name} {seed}"), stocked
    with VirtualTable(load_profile("box"), flash=flash.copy(), install=False, seed=1) as table:
        port, clock, struck = table.esp32.serial(), table.board.clock, []

        def strike():
            struck.append(name)
            (PASSING | FATAL)[name](table, port, random)

        clock.at(clock.now_us + 1000 * random.uniform(0, sync_ms - 20 if seed else 40), strike)
        with suppress(*((LinkError, Killed) if name in FATAL else ())):
            assert not sync(Link(port), logbook).damage
        assert struck
        if name in FATAL:
            with table.link() as link, Logbook(logbook.path) as reopened:
                assert not sync(link, reopened).damage
        assert stored(logbook) == PLAYED


def test_real_micropython_comes_back_from_both_repls_on_a_noisy_line(logbook):
    with VirtualTable(load_profile("table"), "micropython", seed=1) as table:
        stock_journal(table, PLAYED[:10])
        port = table.esp32.serial()
        for keys in (b"\x03", b"\x01"):
            port.write(b"\x03")
            assert table.wait_until(lambda: table.esp32.state == "repl", 1000)
            port.write(keys + b"half a line")
            assert sync(Link(port), logbook).confirmed
            table.esp32.uart.to_host_fault = LineNoise(0.001, 0.001, 0.001, seed=1)
    assert stored(logbook) == PLAYED[:10]


@pytest.mark.parametrize("seed", seeds(3, 60))
def test_a_ctrl_c_or_a_flood_in_mid_save_costs_no_attempt(box, logbook, seed):
    setup, steps = records.read_record(samples("wins")[0])
    crew = players.seat_crew(box, setup)
    for step in steps:
        crew.act(step)
    box.gather()
    goal = box.flash.writes + Random(seed).randint(1, 8)  # filing takes eight writes
    box.board.menu_buttons[2].press()
    box.wait(40)
    box.board.menu_buttons[2].release()
    assert box.wait_until(lambda: box.flash.writes >= goal, 2000)
    port = box.esp32.serial()
    port.write(b"\x03" if seed % 2 else b"@1" + b"A" * 1000)
    (attempt,) = sync(Link(port), logbook).added
    assert (attempt.result, attempt.tricks) == ("won", crew.attempt.referee.tricks)


def test_a_reboot_on_opening_is_waited_out_even_if_it_is_slow(box):
    main = box.flash.read_files()["main.py"]
    box.esp32.power_off()
    box.flash.write_files({"/main.py": b"import time\ntime.sleep(6)\n" + main})
    box.esp32.power_on()
    with box.link() as link:
        assert link.hello().profile == "box"


def board_running(script):
    flash = Flash()
    flash.write_files({"/main.py": script.encode()})
    esp32 = Esp32(Board(load_profile("box")), flash)
    esp32.power_on()
    esp32.run(1000)
    return esp32


CHATTER = "import time\nwhile True:\n    print({})\n    time.sleep_ms({})"


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("", "runs MicroPython, but the table's firmware does not start"),
        ("import time\ntime.sleep(100)", "No table answers"),
        (CHATTER.format("'$GPGGA,123519'", 5), "No table answers"),
        (CHATTER.format("'@2QQEAAAAAAAAAAAAA'", 100), "Upgrade crewtable"),
    ],
    ids=["blank", "silent", "chatty", "newer"],
)
def test_a_board_that_is_no_table_is_named_quickly_and_left_as_it_was(logbook, script, message):
    with board_running(script) as esp32:
        started_us, writes = esp32.clock.now_us, esp32.flash.writes
        with pytest.raises(LinkError, match=message):
            sync(Link(esp32.serial()), logbook)
        assert esp32.clock.now_us - started_us < (GREETING_S + 1) * 1e6
        assert (esp32.flash.writes, esp32.state == "running") == (writes, bool(script))
    assert not logbook.path.exists()


def test_an_endless_line_is_dropped_in_bounded_memory():
    class Endless:
        def read(self, size):
            return b"@1" + b"A" * (size - 2)

        def write(self, data):
            pass

    link = Link(Endless())
    tracemalloc.start()
    link.pause(200)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 50_000
    with pytest.raises(LinkError, match="No table answers"):
        link.hello()
