"""Keeps text from files, tables and arguments from steering a terminal."""

import unicodedata

# Control codes, invisible marks such as those that reverse text, surrogates and line separators
_UNSAFE_CATEGORIES = "Cc", "Cf", "Cs", "Zl", "Zp"
_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"  # emoji and Persian are spelled so


def _is_safe(char: str) -> bool:
    return char in _JOINERS or unicodedata.category(char) not in _UNSAFE_CATEGORIES


def printable(text: str) -> str:
    """One line, with each unsafe character spelled as Python would. Safe to apply twice."""
    if text.isprintable():
        return text
    return "".join(char if _is_safe(char) else ascii(char)[1:-1] for char in text)


def printable_lines(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))
