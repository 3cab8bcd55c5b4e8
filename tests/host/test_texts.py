"""The text files, against each other and against the code that asks for their keys."""

import ast
import re
import tomllib
from functools import cache
from string import Formatter

from crewtable.language import FOLDER, LANGUAGES

TEXTS = {
    f"{file.stem}.{name}": versions
    for file in FOLDER.glob("*.toml")
    for name, versions in tomllib.loads(file.read_text("utf-8")).items()
}
FILES = "|".join(file.stem for file in FOLDER.glob("*.toml"))
# A * stands for a part that is added at run time.
LIKE_A_KEY = re.compile(rf"({FILES})\.(?!(html|css|js|toml|json|csv|py|sqlite)$)[\w*]+")
# These get one thing in two forms, of which each language takes its own.
TWO_FORMS = {"briefing.announce", "briefing.colours_and_rockets"}
SAID = re.compile(r"""\bsay\(\s*["'](\w+\.\w+)["']\s*[,)]""")


def strings_in_python(node):
    if isinstance(node, ast.JoinedStr):
        yield "".join(p.value if isinstance(p, ast.Constant) else "*" for p in node.values)
        children = [part for part in node.values if not isinstance(part, ast.Constant)]
    else:
        children = ast.iter_child_nodes(node)
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    for child in children:
        yield from strings_in_python(child)


def strings_in_template(source):
    for string, goes_on in re.findall(r"""(?<!=)["']([\w.]+)["']( ~)?""", source):
        yield string + "*" * bool(goes_on)


@cache
def mentions():
    """The keys that each string in the code may stand for."""
    found = {}
    for path in (*FOLDER.parent.rglob("*.py"), *FOLDER.parent.rglob("*.html")):
        source = path.read_text("utf-8")
        is_python = path.suffix == ".py"
        strings = strings_in_python(ast.parse(source)) if is_python else strings_in_template(source)
        for string in filter(LIKE_A_KEY.fullmatch, strings):
            # One that is no key itself may be the stem of several, as for a plural.
            pattern = string if string in TEXTS or "*" in string else string + "_*"
            matches = re.compile(re.escape(pattern).replace(r"\*", ".*")).fullmatch
            found[path.name, string] = set(filter(matches, TEXTS))
        found |= {(path.name, key): {key} & TEXTS.keys() for key in SAID.findall(source)}
    return found


def values_in(text):
    names = [name for _, name, _, _ in Formatter().parse(text) if name is not None]
    return {*filter(None, names), *map(str, range(names.count("")))}


def test_every_text_has_both_languages_with_the_same_values_and_markup():
    for key, versions in TEXTS.items():
        assert tuple(versions) == LANGUAGES, key
        english, german = versions.values()
        assert values_in(english) == values_in(german) or key in TWO_FORMS, key
        assert re.findall("<[a-z/].*?>", english) == re.findall("<[a-z/].*?>", german), key


def test_every_key_that_is_asked_for_exists():
    assert [mention for mention, keys in mentions().items() if not keys] == []


def test_every_text_is_asked_for():
    assert TEXTS.keys() - set().union(*mentions().values()) == set()
