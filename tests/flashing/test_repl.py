import pytest

from crewtable.link import ports, repl
from crewtable.sim.esp32 import RUNTIMES, PortServer


@pytest.mark.parametrize("runtime", RUNTIMES)
def test_code_runs_and_the_table_starts_again(make_table, runtime):
    table = make_table(runtime=runtime)
    with repl.raw_repl(table.esp32.serial()) as board:
        assert board.run("x = 6\nprint('a')\nprint('b')") == "a\nb\n"
        assert board.value("{'answer': x * 7}") == {"answer": 42}
        with pytest.raises(repl.RemoteError, match="ZeroDivisionError"):
            board.run("1 / 0")
    with table.link() as link:
        assert link.hello().game == "idle"
    assert table.esp32.boots == 2


def test_code_that_hangs_is_given_up_and_the_table_starts_again(table):
    with pytest.raises(repl.ReplError), repl.raw_repl(table.esp32.serial()) as board:
        board.run("import time\ntime.sleep(60)", silence_s=1)
    assert table.esp32.run_until(lambda: table.esp32.boots == 2, 100)


def test_a_board_that_restarts_as_the_port_opens_is_reached(table):
    table.esp32.reset()
    with repl.raw_repl(table.esp32.serial()) as board:
        assert board.value("1 + 1") == 2


def test_a_silent_port_and_a_pulled_cable_are_named(table):
    port = table.esp32.serial()
    with pytest.raises(repl.ReplError, match="Check the cable"), repl.raw_repl(port) as board:
        port.pull_cable()
        board.run("pass")
    table.esp32.power_off()
    with pytest.raises(repl.NoRepl), repl.raw_repl(table.esp32.serial()):
        pass


def test_a_blank_board_is_known_at_once(make_board):
    board = make_board(image=b"")
    with pytest.raises(repl.NoRepl), repl.raw_repl(board.esp32.serial()):
        pass
    assert board.now_ms < 1000


@pytest.mark.parametrize("use_socket", [False, True], ids=["pty", "socket"])
def test_a_named_port(table, use_socket):
    with (
        PortServer(table.esp32, use_socket).start() as server,
        ports.open_port(server.port) as opened,
        repl.raw_repl(opened) as board,
    ):
        assert board.value("__import__('sys').platform") == "esp32"
