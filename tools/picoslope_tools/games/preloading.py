"""Finds what `main.py` must load for a game before it imports the game.

`picoslope.engine` and `picoslope.gfx` load their names only when they are asked for. On a
Pico, `import *` misses those, and asking from deep among a game's own imports overflows the stack.
"""

import ast
from collections.abc import Iterable
from types import ModuleType

from picoslope import engine, gfx
from picoslope_tools.games.modules import Module, nodes_that_run


def lazy_names(modules: Iterable[Module]) -> tuple[tuple[str, str], ...]:
    """Each is a package and a name in it. Those that the game never uses would only take heap."""
    return tuple(
        sorted(
            {
                (package.__name__, name)
                for module in modules
                for package in (engine, gfx)
                for name in _asked_of(package, module)
                if name in package.__all__
            }
        )
    )


def _asked_of(package: ModuleType, module: Module) -> set[str]:
    nodes = list(nodes_that_run(module.tree))
    names = set()
    spellings = {package.__name__}
    for node in nodes:
        if isinstance(node, ast.Import):
            spellings |= {it.asname or it.name for it in node.names if it.name == package.__name__}
        elif isinstance(node, ast.ImportFrom) and node.module == package.__name__:
            names |= {it.name for it in node.names}
        elif isinstance(node, ast.ImportFrom):
            spellings |= {
                it.asname or it.name
                for it in node.names
                if f"{node.module}.{it.name}" == package.__name__
            }
    if "*" in names:
        names |= {node.id for node in nodes if isinstance(node, ast.Name)}
    return names | {
        node.attr
        for node in nodes
        if isinstance(node, ast.Attribute) and ast.unparse(node.value) in spellings
    }
