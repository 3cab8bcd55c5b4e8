"""Jinja templates, set up alike for the browser and for paper."""

from functools import cache
from typing import TYPE_CHECKING

from crewtable import language

if TYPE_CHECKING:
    from jinja2 import Environment


@cache
def templates_of(package: str) -> "Environment":
    """Those in its folder `templates`. They escape every value."""
    from jinja2 import Environment, PackageLoader, StrictUndefined  # slow, and few commands need it
    from markupsafe import Markup

    def say(key: str, *values: object, **named: object) -> Markup:
        return Markup(language.text(key)).format(*values, **named)

    environment = Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals |= {"say": say, "spoken": language.spoken}
    return environment
