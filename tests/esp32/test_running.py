import threading

import pytest

from crewtable.errors import CrewtableError
from crewtable.sim.esp32 import Flash

COUNTER = """
import time
count = 0
while True:
    count += 1
    time.sleep_ms(10)
"""


def test_firmware_runs_only_when_asked_and_for_exactly_as_long(switch_on):
    esp32 = switch_on(COUNTER)
    esp32.run(500)
    before = esp32.evaluate("count")
    esp32.run(100)
    assert esp32.clock.now_us == 600_000
    assert esp32.evaluate("count") == before + 10
    assert esp32.state == "running"


def test_run_until_stops_within_a_millisecond_or_gives_up(switch_on):
    esp32 = switch_on(COUNTER)
    assert esp32.run_until(lambda: esp32.clock.now_us > 450_500, 1000)
    assert esp32.clock.now_us == 451_000
    assert not esp32.run_until(lambda: False, 20)
    assert esp32.clock.now_us == 471_000


def test_a_failing_predicate_reaches_the_caller_and_not_the_firmware(switch_on):
    esp32 = switch_on(COUNTER)
    with pytest.raises(ZeroDivisionError):
        esp32.run_until(lambda: esp32.clock.now_us > 400_000 and 1 / 0, 1000)
    esp32.run(50)
    assert (esp32.state, esp32.traceback) == ("running", None)


def test_an_exception_leaves_its_traceback_and_the_repl(switch_on):
    esp32 = switch_on("import lib1", {"lib1.py": b"import os\nos.stat('nothing')"})
    assert esp32.run_until(lambda: esp32.state == "repl", 1000)
    assert esp32.traceback == (
        "Traceback (most recent call last):\n"
        '  File "main.py", line 1, in <module>\n'
        '  File "lib1.py", line 2, in <module>\n'
        "OSError: [Errno 2] ENOENT\n"
    )


def test_packages_load_and_unload(finish):
    files = {
        "game/__init__.py": b"loads = []",
        "game/rules.py": b"from . import loads, deck\nloads.append(deck.SIZE)",
        "game/deck.py": b"SIZE = 40",
    }
    main = """
    import sys, game.rules
    del sys.modules["game.rules"], game.rules
    __import__("game.rules")
    del sys.modules["game.rules"], game.rules
    """
    esp32 = finish(main, files)
    assert esp32.evaluate("game.loads") == [40, 40]
    assert esp32.modules() == ["game", "game.deck"]


@pytest.mark.parametrize(
    ("code", "error"),
    [
        ("import typing", "ImportError"),
        ("import crewtable", "ImportError"),
        ("from machine import Pim", "ImportError"),
        ("FileNotFoundError", "NameError"),
        ("time.monotonic()", "AttributeError"),
        ("os.getenv('HOME')", "AttributeError"),
        ("machine.Pin(13).valeu()", "AttributeError"),
        ("machine.Pin(24)", "ValueError: invalid pin"),
        ("machine.Pin(34, machine.Pin.OUT)", "ValueError: pin can only be input"),
        ("machine.SPI(2, baud=1)", "TypeError"),
        ("machine.SPI(2).write([1])", "TypeError"),
        ("machine.SPI(2).write_readinto(b'ab', bytearray(1))", "ValueError"),
        ("machine.SPI(2).write_readinto(b'a', b'a')", "TypeError"),
        ("machine.I2C(0).writeto(9, b'')", r"OSError: \[Errno 19\] ENODEV"),
        ("machine.PWM(machine.Pin(15)).freq(0)", "ValueError"),
        ("machine.freq(100_000_000)", "ValueError"),
        ("time.sleep_ms(1.5)", "TypeError"),
        ("time.sleep_us(1.5)", "TypeError"),
    ],
)
def test_mistakes_fail_as_on_the_board(finish, code, error):
    esp32 = finish("import machine, os, time")
    with pytest.raises(CrewtableError, match=error):
        esp32.evaluate(code)
    assert esp32.evaluate("machine.freq()") == 160_000_000


@pytest.mark.parametrize("runtime", ["cpython"])
def test_many_boards_share_nothing_and_leave_no_thread(finish):
    threads = threading.active_count()
    files = {"shared.py": b"seen = []"}
    boards = [finish(f"import shared; shared.seen.append({n})", files) for n in range(64)]
    assert [board.evaluate("shared.seen") for board in boards] == [[n] for n in range(64)]
    for board in boards:
        board.power_off()
    for thread in threading.enumerate():
        if thread.name == "esp32":
            thread.join(5)
    assert threading.active_count() <= threads


def test_a_seed_fixes_all_chance(finish):
    main = "import machine, os, random; r = machine.unique_id(), os.urandom(4), random.random()"
    first, again, other = (finish(main, seed=seed).evaluate("r") for seed in (1, 1, 2))
    assert first == again
    assert all(a != b for a, b in zip(first, other, strict=True))


def test_a_flash_file_stays_the_same_board(finish, tmp_path):
    main = "import machine; id = machine.unique_id()"
    first, second = (finish(main, flash=Flash(tmp_path / "f"), seed=None) for _ in range(2))
    assert first.evaluate("id") == second.evaluate("id") == first.unique_id


RECORD_RESETS = """
import machine, time
with open("causes", "a") as file:
    file.write(str(machine.reset_cause()))
"""


def test_the_watchdog_resets_a_board_that_stops_feeding_it(switch_on):
    esp32 = switch_on(
        RECORD_RESETS
        + "dog = machine.WDT(timeout=200)\n"
        + "for _ in range(10):\n time.sleep_ms(150)\n dog.feed()\n"
    )
    assert esp32.run_until(lambda: esp32.state == "repl", 3000)
    assert not esp32.run_until(lambda: esp32.boots == 2, 190)
    esp32.run(1000)
    assert esp32.flash.read_files()["causes"] == b"13"


def test_a_loop_that_touches_nothing_still_meets_the_watchdog(switch_on):
    esp32 = switch_on("import machine\nmachine.WDT(timeout=200)\nwhile True: pass")
    assert esp32.run_until(lambda: esp32.boots == 2, 1000)


def test_firmware_cannot_catch_a_reset(switch_on):
    main = """
    while machine.reset_cause() == machine.PWRON_RESET:
        try:
            machine.reset()
        except BaseException:
            open("survived", "w").close()
    """
    esp32 = switch_on(RECORD_RESETS + main.replace("\n    ", "\n"))
    assert esp32.run_until(lambda: esp32.state == "repl", 3000)
    assert esp32.flash.read_files().keys() == {"main.py", "causes"}
    assert esp32.flash.read_files()["causes"] == b"12"


def test_power_can_go_and_return_at_a_scheduled_time(switch_on):
    esp32 = switch_on(COUNTER)
    esp32.clock.at(500_000, esp32.power_off)
    esp32.clock.at(600_000, esp32.power_on)
    esp32.run(550)
    assert esp32.state == "off"
    esp32.run(450)
    assert esp32.boots == 2
    assert 5 < esp32.evaluate("count") < 10
