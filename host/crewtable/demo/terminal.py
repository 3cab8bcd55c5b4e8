"""Draws a virtual table's screen and lights in a terminal."""

from rich import box
from rich.console import RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from crewtable.sim import display
from crewtable.sim.table import VirtualTable

LIGHTS = {"top": "high", "middle": "only", "bottom": "low", "used": "used", "turn": "turn"}


def _screen(table: VirtualTable) -> Panel:
    inverted = display.inverted_rows(table.board.oled)
    rows = enumerate(table.screen.glance())
    text = Text("\n").join(Text(row, "reverse" if index in inverted else "") for index, row in rows)
    return Panel(text, box.ROUNDED, title="screen", padding=0, expand=False)


def _lights(table: VirtualTable) -> Panel:
    grid = Table.grid("", *LIGHTS, "", padding=(0, 1))
    grid.add_row("", *LIGHTS.values(), "on the pad")
    for seat in table.seats:
        colours = table.board.leds.seat(seat.number)
        leds = [
            Text(" ●", display.css_colour(colour)) if any(colour) else Text(" ·", "dim")
            for role in LIGHTS
            for lit, colour in colours.items()
            if lit == role
        ]
        grid.add_row(f"Seat {seat.number + 1}", *leds, " ".join(table.cards_on(seat.place)))
    return Panel(grid, box.ROUNDED, title="lights: radio token and turn", expand=False)


def render(table: VirtualTable) -> RenderableType:
    both = Table.grid(padding=(0, 1))
    both.add_row(_screen(table), _lights(table))
    return both
