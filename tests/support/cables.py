"""Plugs virtual tables into commands that run in this process, on the tables' own clocks."""

from crewtable.flashing import loader
from crewtable.link import ports
from crewtable.sim.esp32 import PortServer
from crewtable.sim.parts import faults

REAL_ESPTOOL = loader._esptool


def plug_in(monkeypatch, **tables):
    """By port name, as the only ports. A table's `cable` is the port last opened to it."""

    def open_port(name):
        tables[name].cable = tables[name].esp32.serial()
        return tables[name].cable

    def esptool(name, *arguments):
        with PortServer(tables[name].esp32, real_time=False).start() as server:
            return REAL_ESPTOOL(server.port, *arguments)

    monkeypatch.setattr(ports, "find_ports", lambda: sorted(tables))
    monkeypatch.setattr(ports, "open_port", open_port)
    monkeypatch.setattr(loader, "_esptool", esptool)


def strip_to_one_reader(table):
    """As on the build guide's breadboard: no screen, and no resistor anywhere."""
    board, profile = table.board, table.profile
    faults.screen_missing(board)
    for pin in (*profile.buttons.external_pull_ups, profile.pads[0].cs):
        faults.pull_up_missing(board, pin)
    table.esp32.reset()
    table.wait(4000)
