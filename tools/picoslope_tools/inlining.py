"""Writes imported constants out as numbers, just before a module is compiled for the Pico.

MicroPython folds a `const` only in its own module, and looks an imported one up each time that it
is used. The budget for a step needs that time back: see docs/architecture.md. Nothing is renamed,
and lines keep their numbers, so the compiler's errors still match the source.
"""

import ast
import re
from functools import cache

from picoslope_tools import sources

_RUNTIME = "picoslope.runtime"
_KNOWN_TO_THE_COMPILER = ("const", "micropython", "ptr8", "ptr32")  # so never looked up


@cache
def _constants(module: str) -> dict[str, object]:
    path = sources.PACKAGE.joinpath(*module.split(".")[1:]).with_suffix(".py")
    if module == _RUNTIME:
        return {"TYPE_CHECKING": False}
    values: dict[str, object] = {}
    source = path.read_text("utf-8") if module.startswith("picoslope.") and path.exists() else ""
    for name, expression in re.findall(r"^(\w+) = const(\([^#\n]*\))", source, re.MULTILINE):
        values[name] = eval(expression, {}, values)
    return values


def inline_constants(source: str) -> str:
    tree = ast.parse(source)
    nodes = list(ast.walk(tree))
    # These must stay as names, and so become assignments: those in `__all__` are there to be
    # imported, and the places that `ast` gives inside an f-string are not reliable.
    kept = {node.value for node in nodes if isinstance(node, ast.Constant)}
    for text in (node for node in nodes if isinstance(node, ast.JoinedStr)):
        kept |= {node.id for node in ast.walk(text) if isinstance(node, ast.Name)}

    values: dict[str, object] = {}
    edits: list[tuple[ast.stmt | ast.expr, str]] = []
    for node in tree.body:
        if isinstance(node, ast.ImportFrom) and (module := node.module):
            known = _constants(module)
            names = [alias.name for alias in node.names]
            constants = {name: known[name] for name in names if name in known}
            values |= {name: value for name, value in constants.items() if name not in kept}
            gone = [*constants, *(_KNOWN_TO_THE_COMPILER if module == _RUNTIME else ())]
            left = [it for it in node.names if it.name not in gone]
            parts = [f"{name} = {value}" for name, value in constants.items() if name in kept]
            parts += [ast.unparse(ast.ImportFrom(module, left, 0))] if left else []
            edits.append((node, "; ".join(parts) or "pass"))
    edits += [
        (node, f"({values[node.id]})")
        for node in nodes
        if isinstance(node, ast.Name) and node.id in values
    ]

    lines = [line.encode() for line in source.split("\n")]  # columns count bytes
    for place, words in sorted(edits, key=lambda edit: -edit[0].col_offset):
        first, last = place.lineno - 1, (place.end_lineno or place.lineno) - 1
        line = (
            lines[first][: place.col_offset] + words.encode() + lines[last][place.end_col_offset :]
        )
        lines[first : last + 1] = [line] + [b""] * (last - first)
    return b"\n".join(lines).decode()
