"""Pages for paper. Each is one file that needs no other."""

from functools import cache
from importlib.resources import files
from typing import Any

from crewtable.printable import printable_lines
from crewtable.templating import templates_of


@cache
def style() -> str:
    return (files(__package__) / "templates/print.css").read_text(encoding="utf-8")


def render(template: str, **values: Any) -> str:
    page = templates_of(__package__).get_template(template).render(values, style=style())
    return printable_lines(page) + "\n"  # it may go to a terminal
