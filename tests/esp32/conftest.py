from contextlib import ExitStack
from textwrap import dedent

import pytest

from crewtable.profile import load_profile
from crewtable.sim.board import Board
from crewtable.sim.esp32 import RUNTIMES, Esp32, Flash


@pytest.fixture(params=RUNTIMES)
def runtime(request):
    return request.param


@pytest.fixture
def switch_on(runtime):
    """Gives an ESP32 that has just been switched on with this main.py."""
    with ExitStack() as stack:

        def switch_on(main=None, files=(), flash=None, **options):
            flash = flash or Flash()
            if main is not None:
                flash.write_files({"main.py": dedent(main).encode(), **dict(files)})
            options = {"runtime": runtime, "seed": 1} | options
            esp32 = stack.enter_context(Esp32(Board(load_profile("table")), flash, **options))
            esp32.power_on()
            return esp32

        yield switch_on


@pytest.fixture
def finish(switch_on):
    """Gives an ESP32 on which this main.py has run to its end without an error."""

    def finish(*arguments, **options):
        esp32 = switch_on(*arguments, **options)
        assert esp32.run_until(lambda: esp32.state == "repl", 120_000)
        assert esp32.traceback is None
        return esp32

    return finish
