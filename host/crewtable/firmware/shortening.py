"""Shortens names that only the interpreter reads, before mpy-cross sees a module.

MicroPython keeps every name on the heap for good, each module's dotted name and path among them.
Tracebacks are as before: they have the source's name, the function and the line.
"""

import ast
import re
from collections.abc import Container

from crewtable_core.module_file import short_name


def flatten_imports(tree: ast.Module, modules: Container[str]) -> None:
    """Each of these modules is imported by its short name, with no package around it."""
    for index, node in enumerate(tree.body):
        if isinstance(node, ast.ImportFrom) and node.module:
            whole = [f"{node.module}.{alias.name}" for alias in node.names]
            if whole[0] in modules:
                pairs = zip(whole, node.names, strict=True)
                names = [ast.alias(short_name(name), it.asname or it.name) for name, it in pairs]
                tree.body[index] = ast.copy_location(ast.Import(names), node)
            elif node.module in modules:
                node.module = short_name(node.module)


def with_interned_strings(source: str) -> str:
    """Names each string that looks like a name, in dead code on the empty first line.

    mpy-cross then stores it once, as it does names, and not as an object in each module.
    """
    if not source.startswith("\n"):
        return source
    words = sorted(set(re.findall(r"'([a-z_][a-z_0-9]{10,})'", source)))
    return f"if 0: {', '.join(words) or 0}{source}"
