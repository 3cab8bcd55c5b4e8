"""Runs the groups of benchmarks and prints their figures as a table."""

import json
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

import click

from benchmarks import groups

GROUPS = [module.name for module in iter_modules(groups.__path__)]


@click.command()
@click.argument("only", nargs=-1, type=click.Choice(GROUPS))
@click.option("--json", "json_file", type=click.Path(dir_okay=False, path_type=Path))
def main(only: tuple[str, ...], json_file: Path | None) -> None:
    figures = {}
    for group in only or GROUPS:
        for name, figure in import_module(f"{groups.__name__}.{group}").measure():
            figures[f"{group}.{name}"] = round(figure, 2)
            click.echo(f"{group + '.' + name:<44}{figure:>12,.2f}")
    if json_file:
        json_file.write_text(json.dumps(figures, indent=2) + "\n", encoding="utf-8")


main()
