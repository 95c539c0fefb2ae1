"""Finds what `main.py` must load for a game before it imports the game.

`picoslope.engine` and `picoslope.gfx` load their names only when they are asked for. On a
Pico, `import *` misses those, and asking from deep among a game's own imports overflows the stack.
"""

import ast
from collections.abc import Iterable
from itertools import product
from types import ModuleType

from picoslope import engine, gfx
from picoslope_tools.games.modules import Module, nodes_that_run


def lazy_names(modules: Iterable[Module]) -> tuple[tuple[str, str], ...]:
    """Each is a package and a name in it. Those that the game never uses would only take heap."""
    found = set()
    for module, package in product(modules, (engine, gfx)):
        found |= {(package.__name__, it) for it in _asked_of(package, module) & {*package.__all__}}
    return tuple(sorted(found))


def _asked_of(package: ModuleType, module: Module) -> set[str]:
    nodes = list(nodes_that_run(module.tree))
    names = set()
    spellings = {package.__name__}
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and node.module == package.__name__:
            names |= {it.name for it in node.names}
        elif isinstance(node, ast.Import | ast.ImportFrom):
            within = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            aliases = (it for it in node.names if within + it.name == package.__name__)
            spellings |= {it.asname or it.name for it in aliases}
    if "*" in names:
        names |= {node.id for node in nodes if isinstance(node, ast.Name)}
    attributes = (node for node in nodes if isinstance(node, ast.Attribute))
    return names | {it.attr for it in attributes if ast.unparse(it.value) in spellings}
