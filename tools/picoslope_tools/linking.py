"""Joins the modules that are always loaded together into one, just before they are compiled.

The heap budget needs this. On a Pico each module has its own table of names, its own dict of
globals with an entry for everything that it imports, and a path that is never freed. Together
those take more than the code of a small module does.

A module that has been joined to a *host* is replaced by one that only imports its names from the
host. So any program can still import it, though ours never do.
"""

import ast
import builtins
from collections import Counter
from collections.abc import Iterator, Mapping
from graphlib import TopologicalSorter

from picoslope_tools.shortening import number_globals, shorten_names

# Each host, and the modules that are joined to it. A name that ends in a dot is a whole folder.
HOSTS = {
    "engine": (
        "engine.body", "engine.buttons", "engine.events", "engine.slope", "engine.states",
        "engine.tuning", "engine.maths.", "engine.moves.", "engine.sensing.disc",
        "engine.sensing.probes", "engine.sensing.sensors", "engine.sensing.sweeps",
        "engine.sensing.window", "engine.terrain.base",
        "engine.terrain.ledges", "engine.terrain.level", "engine.terrain.tiles",
    ),
    "engine.world.world": ("engine.world.member", "engine.world.nearby", "engine.world.paths"),
    "engine.world.pushing": ("engine.world.solids", "engine.world.surroundings"),
    "engine.world.boulders": ("engine.world.meetings",),
    "board": ("board.heap",),
    "board.pico": (
        "board.buzzer", "board.clock", "board.data_files", "board.debounce", "board.switches",
        "board.ticker", "board.wiring", "board.panel.controllers", "board.panel.display",
        "board.panel.link", "board.panel.spans",
    ),
    "board.panel.i2c_link": ("board.panel.i2c_bus",),
    "gfx.scenery": ("gfx.frame", "gfx.sprites", "gfx.text"),
    "game.sound": ("game.assets", "game.loop", "game.pad"),
    "game.routes": ("game.quick_scroll", "game.scenes.base", "game.shared", "game.troubles"),
    "game.views.effects": (
        "game.views.hero", "game.views.hud", "game.views.look", "game.widgets.choices",
        "game.widgets.pause",
    ),
    "game.scenes.play": (
        "game.rules.attempt", "game.rules.ghost", "game.rules.hazards", "game.rules.lookout",
        "game.rules.marks", "game.rules.reach", "game.rules.stalling", "game.views.chase",
        "game.views.ghost", "game.views.marks", "game.views.pointers", "game.views.signs",
    ),
    "game.scenes.endless": ("game.rules.downs", "game.rules.endless_rules", "game.views.panorama"),
    "game.storage.saves": (
        "game.storage.ghost_files", "game.storage.progress", "game.storage.standing",
    ),
}  # fmt: skip

_PACKAGE = "picoslope."
_RUNTIME = "picoslope.runtime"
_SHORT_NUMBERS = 120
_MACHINE_CODE_WEIGHT = 8


def host_of(module: str) -> str:
    """The module that holds this one's code, which may be itself."""
    name = module.removeprefix(_PACKAGE)
    for host, members in HOSTS.items():
        if name in members or name.rpartition(".")[0] + "." in members:
            return _PACKAGE + host
    return module


def link(sources: Mapping[str, str]) -> dict[str, str]:
    """Both are the text of each module by its name, with imported constants already inlined."""
    trees = {name: ast.parse(text) for name, text in sources.items()}
    shorten_names(trees)
    linked = {}
    for host in {host_of(name) for name in trees}:
        group = {name: tree for name, tree in trees.items() if host_of(name) == host}
        body: list[ast.stmt] = []
        origins: dict[str, str] = {}
        for name in TopologicalSorter(_needs(group)).static_order():
            tree = group[name]
            tree.body = [node for node in tree.body if not _is_for_types(node)]
            _claim(origins, name, tree, host)
            constants = _fold_constants(tree)
            if name != host:
                linked[name] = _forwarder(tree, constants, host)
            body += _Imports(host).visit(tree).body
        number_globals(host, body)
        linked[host] = _text(_commonest_first(body) + body)
    return linked


def _needs(group: Mapping[str, ast.Module]) -> dict[str, list[str]]:
    return {
        name: [
            str(it.module)
            for it in tree.body
            if isinstance(it, ast.ImportFrom) and it.module in group
        ]
        for name, tree in group.items()
    }


def _is_for_types(node: ast.stmt) -> bool:
    return isinstance(node, ast.If) and ast.unparse(node.test) == "False"


def _defined(tree: ast.Module) -> Iterator[str]:
    for node in tree.body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                yield from (it.id for it in ast.walk(target) if isinstance(it, ast.Name))


def _claim(origins: dict[str, str], module: str, tree: ast.Module, host: str) -> None:
    """Raises ValueError if a global of this module means something else in another of its host."""
    numbers = _numbers(tree)
    names = {name: f"{module}.{name}" for name in _defined(tree) if name not in numbers}
    for node in tree.body:
        if isinstance(node, ast.ImportFrom) and host_of(node.module or "") != host:
            names |= {it.asname or it.name: f"{node.module}.{it.name}" for it in node.names}
    for name, origin in names.items():
        hides_builtin = hasattr(builtins, name) and origin.startswith(module + ".")
        if origins.setdefault(name, origin) != origin or (hides_builtin and module != host):
            raise ValueError(f"{origin} has the name of another global in {host}: rename it")


def _numbers(tree: ast.Module) -> dict[str, int]:
    values: dict[str, int] = {}
    for node in tree.body:
        match node:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name("const"), [value])):
                values[name] = eval(ast.unparse(value), {}, values)
    return values


def _fold_constants(tree: ast.Module) -> dict[str, int]:
    """Write a module's own constants out as numbers, so that they need not be stored."""
    values = _numbers(tree)

    class Fold(ast.NodeTransformer):
        def visit_Name(self, node: ast.Name) -> ast.expr:
            return ast.parse(str(values.get(node.id, node.id)), mode="eval").body

    tree.body = [it for it in tree.body if not values.keys() & _defined(ast.Module([it], []))]
    Fold().visit(tree)
    return values


def _forwarder(tree: ast.Module, constants: Mapping[str, int], host: str) -> str:
    imports = [node for node in tree.body if isinstance(node, ast.ImportFrom)]
    again = [it.name for node in imports if _PACKAGE not in ast.unparse(node) for it in node.names]
    lines = [f"from {host} import {name}" for name in (*_defined(tree), *again)]
    lines += [f"{name} = {value}" for name, value in constants.items()]
    return "\n".join(line for line in lines if " _" not in f" {line}")


class _Imports(ast.NodeTransformer):
    """Sends each import to a host, and drops those that the code's own host has no need of."""

    def __init__(self, host: str) -> None:
        self._host = host

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.stmt:
        node.module = "builtins" if node.module == _RUNTIME else host_of(node.module or "")
        return ast.Pass() if node.module == self._host else node

    def visit_Import(self, node: ast.Import) -> ast.stmt:
        for alias in node.names:
            alias.name = host_of(alias.name)
        node.names = [alias for alias in node.names if alias.name != self._host]
        return node if node.names else ast.Pass()


def _text(body: list[ast.stmt]) -> str:
    """`unparse` would write `a, b = (b, a)`, for which MicroPython allocates a tuple."""
    tree = ast.Module(body, [])
    for node in ast.walk(tree):
        match node:
            case ast.Assign([ast.Tuple()], ast.Tuple(parts)):
                node.value = ast.Name(", ".join(map(ast.unparse, parts)))
    return ast.unparse(tree)


def _commonest_first(body: list[ast.stmt]) -> list[ast.stmt]:
    """A line that never runs, and has the attributes that are used most.

    The compiler numbers a module's names as it meets them, and a low number takes less code. That
    matters most in machine code, which is what any decorated function here is.
    """
    counts: Counter[str] = Counter()
    for function in ast.walk(ast.Module(body, [])):
        if isinstance(function, ast.FunctionDef):
            for node in ast.walk(function):
                if isinstance(node, ast.Attribute):
                    counts[node.attr] += _MACHINE_CODE_WEIGHT if function.decorator_list else 1
    names = ".".join(name for name, _ in counts.most_common(_SHORT_NUMBERS))
    return ast.parse(f"if not __name__: __name__.{names}").body if names else []
