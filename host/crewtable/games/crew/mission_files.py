"""Mission files in TOML: reads them, naming the line of each mistake, and writes them."""

import json
import re
import tomllib
from pathlib import Path
from typing import Any

from crewtable.errors import CrewtableError
from crewtable.games import shown
from crewtable.games.crew.mission_check import Mistake, checked_mission
from crewtable.games.crew.missions import mission_table
from crewtable_core.games.crew.mission import Mission

MAX_FILE_BYTES = 128 * 1024
MAX_LINE_CHARACTERS = 1000
MOST_MISTAKES = 20

_TOKEN = re.compile(
    r"""\#.* | ^[ \t]*\[\[?\s*(?P<header>[\w.]+)\s*\] | "{3}(?:\\[\s\S]|[^\\])*?"{3,5}
    | '{3}[\s\S]*?'{3,5} | (["']?)\b(?P<key>[\w-]+)\2[ \t]*[=.]
    | "(?:\\.|[^"\\])*" | '[^']*' | (?P<brace>[{}])""",
    re.VERBOSE | re.MULTILINE,
)

# A mission's index, a goal's index if within one, and a key unless the whole of either is meant
Place = tuple[int, int | None, str | None]


def _lines_of(text: str) -> dict[Place, int]:
    """Where things stand in valid TOML, which tomllib does not tell."""
    lines: dict[Place, int] = {}
    missions = goals = 0
    goal = last_key = None
    number, counted_to = 1, 0
    for token in _TOKEN.finditer(text):
        number, counted_to = number + text.count("\n", counted_to, token.start()), token.start()
        header, _, key, brace = (part and part.lower() for part in token.groups())
        if header == "mission":
            missions, goals, goal = missions + 1, 0, None
        elif header == "mission.tasks":
            goal, key = None, "tasks"
        elif header or (brace == "{" and last_key != "tasks"):
            goals, goal = goals + 1, goals
        elif brace:
            goal = None
        elif not key:
            continue
        last_key = key
        lines.setdefault((max(missions - 1, 0), goal, key), number)
    return lines


def _parse(path: Path) -> tuple[str, dict[str, Any]]:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
        if len(data) > MAX_FILE_BYTES:
            raise CrewtableError(f"{path} is over the limit of {MAX_FILE_BYTES // 1024} KB.")
        text = data.decode("utf-8-sig").replace("\N{NO-BREAK SPACE}", " ")  # as web pages have
        for number, line in enumerate(text.split("\n"), 1):
            if len(line) > MAX_LINE_CHARACTERS:
                raise CrewtableError(
                    f"{path}, line {number}: over {MAX_LINE_CHARACTERS} characters; break it up"
                )
        return text, tomllib.loads(text)
    except OSError as error:
        raise CrewtableError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeDecodeError:
        raise CrewtableError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except RecursionError:
        raise CrewtableError(f"{path} is nested too deeply.") from None
    except tomllib.TOMLDecodeError as error:
        raise CrewtableError(
            f"{path}: {error}. Start each mission with [[mission]], and write each key once, as"
            ' in tasks = 3, dead_zone = true or tokens = ["1", "omega"], with straight quotes.'
        ) from None


def _tables(path: Path, document: dict[str, Any]) -> list[Any]:
    sections = [key for key in document if key.lower() == "mission"]
    if not sections and any(key.lower() in ("number", "tasks", "goals") for key in document):
        return [document]
    for key in document:
        if key not in sections[:1]:
            raise CrewtableError(
                f"{path}: {shown(key)} stands outside a mission; start each with [[mission]]"
            )
    tables = document[sections[0]] if sections else []
    tables = tables if isinstance(tables, list) else [tables]
    if not tables or not all(isinstance(table, dict) for table in tables):
        raise CrewtableError(f"{path} holds no missions; start each with [[mission]]")
    return tables


def read_missions(path: Path) -> dict[int, Mission]:
    """By number. One error reports the first mistake of each mission."""
    text, document = _parse(path)
    lines = _lines_of(text)
    missions: dict[int, Mission] = {}
    mistakes = []
    for index, table in enumerate(_tables(path, document)):
        try:
            mission = checked_mission(table)
            if mission.number in missions:
                raise Mistake("number", f"there is a mission {mission.number} above; renumber one")
            missions[mission.number] = mission
        except Mistake as mistake:
            places = [(index, mistake.goal, mistake.key), (index, mistake.goal, None)]
            places += [(index, 0, None)] * (mistake.key == "goals")
            places += [(index, None, "goals")] * (mistake.goal is not None) + [(index, None, None)]
            line = next((lines[place] for place in places if place in lines), 1)
            mistakes.append(f"{path}, line {line}: {mistake}")
            if len(mistakes) == MOST_MISTAKES:
                break
    if mistakes:
        raise CrewtableError("\n".join(mistakes))
    return missions


def _pair(key: str, value: object) -> str:
    return f"{key} = {_toml(value)}"


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(_pair(*item) for item in value.items())} }}"
    return json.dumps(value, ensure_ascii=False)


def to_toml(mission: Mission) -> list[str]:
    table = mission_table(mission)
    goals = [f"    {_toml(goal)}," for goal in table.pop("goals", ())]
    lines = ["[[mission]]", *(_pair(*item) for item in table.items())]
    return [*lines, "goals = [", *goals, "]"] if goals else lines
