"""Rewrites a module to take less RAM, just before it is compiled for the Pico.

Lines keep their numbers and functions their names, so a traceback still matches the source.
"""

import ast
import re
from functools import cache

from picoslope_tools import sources

_NATIVE = "picoslope.engine.native"
# To the compiler, which never looks them up.
_KNOWN_BY_NAME = ("const", "micropython", "ptr8", "ptr32")


@cache
def _constants(module: str) -> dict[str, object]:
    path = sources.PACKAGE.joinpath(*module.split(".")[1:]).with_suffix(".py")
    if module == _NATIVE:
        return {"TYPE_CHECKING": False}
    values: dict[str, object] = {}
    source = path.read_text("utf-8") if module.startswith("picoslope.") and path.exists() else ""
    for name, expression in re.findall(r"^(\w+) = const(\([^#\n]*\))", source, re.MULTILINE):
        values[name] = eval(expression, {}, values)
    return values


def number_attributes(source: str) -> str:
    """Turns the private attributes of `self` into _0, _1 and so on, which all modules then share.

    MicroPython keeps every name that it has seen until it is reset, even after a module has gone.
    No class in this module may share a private attribute with one in another.
    """
    names = dict.fromkeys(re.findall(r"\bself\.(_[a-z]\w*)", source))
    for name in re.findall(r"\bdef (\w+)", source):
        names.pop(name, None)
    for number, name in enumerate(names):
        source = re.sub(rf"\bself\.{name}\b", f"self._{number}", source)
    return source


def inline_constants(source: str) -> str:
    """MicroPython folds a `const` only in its own module, and looks an imported one up."""
    tree = ast.parse(source)
    nodes = list(ast.walk(tree))
    # Those in `__all__` are there to be imported, and places inside an f-string are not reliable.
    kept = {node.value for node in nodes if isinstance(node, ast.Constant)}
    for text in (node for node in nodes if isinstance(node, ast.JoinedStr)):
        kept |= {node.id for node in ast.walk(text) if isinstance(node, ast.Name)}

    values: dict[str, object] = {}
    edits: list[tuple[ast.stmt | ast.expr, str]] = []
    for node in tree.body:
        if isinstance(node, ast.ImportFrom) and (module := node.module):
            known = _constants(module)
            names = [alias.name for alias in node.names]
            values |= {name: known[name] for name in names if name in known and name not in kept}
            unused = _KNOWN_BY_NAME if module == _NATIVE else ()
            left = [it for it in node.names if it.name not in values and it.name not in unused]
            edits.append((node, ast.unparse(ast.ImportFrom(module, left, 0)) if left else "pass"))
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
