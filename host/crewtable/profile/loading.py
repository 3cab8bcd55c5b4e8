"""Reads a built-in profile or a builder's file, and explains what is wrong with it."""

import tomllib
from difflib import get_close_matches
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from crewtable.errors import CrewtableError
from crewtable.games import shown
from crewtable.printable import printable
from crewtable.profile.checks import mistakes
from crewtable.profile.model import TOO_LONG, Pad, Profile
from crewtable_core import chips

MOST_CHARACTERS = 16_384
MOST_MISTAKES_SHOWN = 10
ADVICE = {
    "missing": "this is missing. Add it",
    "int_parsing": "write a plain number, such as 18 for the pin marked D18",
    "int_parsing_size": TOO_LONG,
    "value_error": TOO_LONG,  # the only one that the model raises
    "model_type": "this must be a table of keys, such as a [section] or { key = value }",
    "tuple_type": "this must be a list in square brackets",
    "too_long": "this list has too many entries",
    "string_pattern_mismatch": "use up to 24 letters, digits, - and _",
}


def built_in_profiles() -> list[str]:
    names = (file.name for file in files("crewtable_profiles").iterdir())
    return sorted(name.removesuffix(".toml") for name in names if name.endswith(".toml"))


def load_profile(name: str | Path) -> Profile:
    """`name` is that of a built-in profile, or else the path of a TOML file."""
    is_built_in = isinstance(name, str) and name.lower() in built_in_profiles()
    file = files("crewtable_profiles") / f"{str(name).lower()}.toml" if is_built_in else Path(name)
    try:
        profile = Profile.model_validate(_read(file))
    except ValidationError as invalid:
        found = [_explain(error) for error in invalid.errors()]
    else:
        found = mistakes(profile)
        if not found:
            return profile
    if len(found) > MOST_MISTAKES_SHOWN:
        found[MOST_MISTAKES_SHOWN:] = [f"and {len(found) - MOST_MISTAKES_SHOWN} more."]
    raise CrewtableError("\n  ".join([f"The profile {name} cannot be used:", *found]))


def check_chip(profile: Profile, chip: chips.Chip) -> None:
    if profile.chip != chip.name:
        fitting = [name for name in built_in_profiles() if load_profile(name).chip == chip.name]
        raise CrewtableError(
            f"The profile {profile.name} is for the {chips.named(profile.chip).title}, but this"
            f" board has the {chip.title}, whose pins differ. Say how it is wired with --profile:"
            f' {", ".join(fitting)}, or your own TOML file with chip = "{chip.name}".'
        )


def stored_profile(values: Any) -> Profile | None:
    """From the JSON on a board, which has further keys and may lack new ones. None if malformed."""
    try:
        known = {key: values[key] for key in Profile.model_fields if key in values}
        return Profile.model_validate(known)
    except (ValidationError, TypeError, LookupError):
        return None


def _read(file: Traversable) -> dict[str, object]:
    try:
        with file.open(encoding="utf-8-sig") as stream:
            text = stream.read(MOST_CHARACTERS + 1)
        if len(text) > MOST_CHARACTERS:
            raise CrewtableError(f"{file} is no profile: it is over {MOST_CHARACTERS} characters.")
        return tomllib.loads(text)
    except FileNotFoundError:
        choices = ", ".join(built_in_profiles())
        problem = f"There is no profile {file}. Name one of {choices}, or a TOML file."
    except OSError as error:
        problem = f"Cannot read the profile {file}: {error.strerror}."
    except UnicodeDecodeError:
        problem = f"The profile {file} is not UTF-8 text. Save it again as UTF-8."
    except RecursionError:
        problem = f"The profile {file} has brackets nested too deeply."
    except tomllib.TOMLDecodeError as error:
        problem = (
            f"The profile {file} is not valid TOML: {error}. Write pins as plain numbers and words"
            ' in straight quotes, as in cs = 5 or reader = "rc522".'
        )
    except ValueError:  # Python refuses to read thousands of digits
        problem = f"The profile {file} cannot be used: {TOO_LONG}."
    raise CrewtableError(problem)


def _keys_of(section: str | int | None) -> list[str]:
    if section is None:
        return list(Profile.model_fields)
    model = Pad if section == "pads" else Profile.model_fields[str(section)].annotation
    return list(getattr(model, "model_fields", ()))


def _explain(error: ErrorDetails) -> str:
    path = error["loc"]
    steps = (f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in path)
    place = printable("".join(steps).removeprefix("."))
    if error["type"] == "extra_forbidden":
        keys = _keys_of(path[0] if len(path) > 1 else None)
        close = get_close_matches(str(path[-1]).lower(), keys, n=1)
        fix = f"Did you mean {close[0]}?" if close else f"The keys here are {', '.join(keys)}."
        return f"{place}: there is no such key. {fix}"
    if path == ("screen", "address") and error["type"] == "literal_error":
        return f"{place}: write 0x3C or 0x3D. A board marked 0x78 is 0x3C, and 0x7A is 0x3D."
    if error["type"] in ADVICE:
        return f"{place}: {ADVICE[error['type']]}."
    written = shown(error["input"])
    return f"{place}: {error['msg'].replace('Input', written, 1)}."
