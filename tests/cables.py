"""Plugs virtual tables into commands that run in this process, on the tables' own clocks."""

from crewtable import ports
from crewtable.sim.parts import faults


def plug_in(monkeypatch, **tables):
    """By port name. Returns the ports that get opened."""
    opened = []

    def open_port(name):
        opened.append(tables[name].esp32.serial())
        return opened[-1]

    monkeypatch.setattr(ports, "find_ports", lambda: list(tables))
    monkeypatch.setattr(ports, "open_port", open_port)
    return opened


def strip_to_one_reader(table):
    """As on the build guide's breadboard: no screen, and no resistor anywhere."""
    board, profile = table.board, table.profile
    faults.screen_missing(board)
    for pin in (*profile.buttons.external_pull_ups, profile.pads[0].cs):
        faults.pull_up_missing(board, pin)
    table.esp32.reset()
    table.wait(4000)
