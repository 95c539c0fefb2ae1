"""Numbers the names that no other program can see, just before a module is compiled.

The heap budget needs this. MicroPython keeps each name that it meets for good, and once it has met
1,260 it takes 7.5 KB for a table of more. A traceback needs the names of functions, so
only the private functions of our own game lose theirs.
"""

import ast
from collections import defaultdict
from collections.abc import Mapping
from itertools import count

# No function in these is public, so their parameters are given by position alone.
_INTERNAL = (
    "picoslope.board.", "picoslope.engine.moves.", "picoslope.engine.sensing.",
    "picoslope.engine.terrain.level_file", "picoslope.engine.terrain.tiles",
    "picoslope.engine.world.meetings", "picoslope.engine.world.pushing",
    "picoslope.engine.world.surroundings", "picoslope.game.routes", "picoslope.game.rules.",
    "picoslope.game.scenes.", "picoslope.game.storage.", "picoslope.game.views.",
    "picoslope.game.widgets.",
)  # fmt: skip
_OUR_GAME = tuple(module for module in _INTERNAL if module.startswith("picoslope.game."))
_BASES_WITH_NO_STATE = ("Scene", "Route")


def shorten_names(trees: Mapping[str, ast.Module]) -> None:
    """`trees` is every module of the firmware, by name. They are changed in place."""
    nodes = [node for tree in trees.values() for node in ast.walk(tree)]
    keywords = {node.arg for node in nodes if isinstance(node, ast.keyword)}
    for module, tree in trees.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef) and (
                _is_private(node.name) or module.startswith(_INTERNAL)
            ):
                _number_parameters(node, keywords | {"self"})
    ours = [tree for module, tree in trees.items() if module.startswith(_OUR_GAME)]
    _number_attributes(nodes, {node for tree in ours for node in ast.walk(tree)})


def number_globals(module: str, body: list[ast.stmt]) -> None:
    """`body` is the whole of a module once others are joined to it. It is changed in place."""
    nodes = [node for statement in body for node in ast.walk(statement)]
    uses = [node for node in nodes if isinstance(node, ast.Name)]
    functions = [
        it for it in body if isinstance(it, ast.FunctionDef) and module.startswith(_OUR_GAME)
    ]
    names = [it.name for it in functions]
    names += [
        it.id
        for node in body
        if isinstance(node, ast.Assign)
        for it in node.targets
        if isinstance(it, ast.Name)
    ]
    taken = {it.arg for it in nodes if isinstance(it, ast.arg)}
    free = (f"_{number}" for number in count() if f"_{number}" not in taken)
    numbers = {
        name: next(free) for name in dict.fromkeys(names) if _is_private(name) and name not in taken
    }
    for use in uses:
        use.id = numbers.get(use.id, use.id)
    for function in functions:
        function.name = numbers.get(function.name, function.name)


def _is_private(name: str) -> bool:
    return name.startswith("_") and not name.startswith("__")


def _on_self(node: ast.Attribute) -> bool:
    return isinstance(node.value, ast.Name) and node.value.id == "self"


def _number_parameters(function: ast.FunctionDef, kept: set[str | None]) -> None:
    inside = [node for statement in function.body for node in ast.walk(statement)]
    if any(isinstance(node, ast.FunctionDef | ast.Lambda) for node in inside):
        return  # their own parameters could be given the same numbers
    names = [it.arg for it in function.args.args if it.arg not in kept]
    numbers = {name: f"_{number}" for number, name in enumerate(names)}
    for parameter in function.args.args:
        parameter.arg = numbers.get(parameter.arg, parameter.arg)
    for node in inside:
        if isinstance(node, ast.Name):
            node.id = numbers.get(node.id, node.id)


def _number_attributes(nodes: list[ast.AST], in_our_game: set[ast.AST]) -> None:
    """Private attributes share a number if no object can have both."""
    classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
    bases = {node.name: ast.unparse(node.bases[0]) for node in classes if node.bases}
    families: dict[str, set[str]] = defaultdict(set)  # in which each attribute is used
    kept = {"_block"}  # of Scenery, which the benchmark's baseline reads
    stores = [it for it in nodes if isinstance(it, ast.Attribute) and isinstance(it.ctx, ast.Store)]
    kept |= {it.attr for it in stores if not _on_self(it)}  # there is no telling whose these are
    for kind in classes:
        family = kind.name
        while family in bases and bases[family] not in _BASES_WITH_NO_STATE:
            family = bases[family]
        for node in ast.walk(kind):
            if isinstance(node, ast.Attribute) and _on_self(node) and _is_private(node.attr):
                families[node.attr].add(family)
            elif isinstance(node, ast.FunctionDef) and node not in in_our_game:
                kept.add(node.name)
            elif isinstance(node, ast.Name):
                kept.add(node.id)

    taken: dict[str, set[int]] = defaultdict(set)
    numbers = {}
    for name in sorted(families.keys() - kept, key=lambda it: (-len(families[it]), it)):
        number = next(it for it in count() if not any(it in taken[kin] for kin in families[name]))
        numbers[name] = f"_{number}"
        for family in families[name]:
            taken[family].add(number)
    for node in nodes:
        if isinstance(node, ast.Attribute):
            node.attr = numbers.get(node.attr, node.attr)
    for method in (it for kind in classes for it in kind.body if isinstance(it, ast.FunctionDef)):
        method.name = numbers.get(method.name, method.name)
