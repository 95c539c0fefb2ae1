"""Finds what would fail on the Pico, such as `random.shuffle`, but may never run there."""

import ast
import builtins
from collections.abc import Iterator, Mapping
from pathlib import Path

from picoslope_sim.micropython.importer import ALIASES
from picoslope_tools.games.imports import stock_modules
from picoslope_tools.games.modules import Module, nodes_that_run

# Of `str` and `int`. A test checks that the emulated Pico has none of them.
LACKING_METHODS = (
    "bit_count", "bit_length", "capitalize", "casefold", "expandtabs", "isalnum", "isascii",
    "isdecimal", "isnumeric", "ljust", "removeprefix", "removesuffix", "rjust", "swapcase", "title",
    "translate", "zfill",
)  # fmt: skip
_DECORATORS = ("micropython.native", "micropython.viper")  # which only its compiler knows


def likely_crashes(modules: Mapping[str, Module], place: Path) -> list[str]:
    """A message for each, with its file and line."""
    own = {name for module in modules.values() for name in _names_given(module)}
    messages = []
    for module in modules.values():
        imported = _stock_imports(module, modules)
        for node in nodes_that_run(module.tree):
            if lacking := _lacking(node, imported, own):
                warning = f"the Pico has no {lacking}, and would crash here"
            else:
                warning = _unfound_file(node, place)
            if warning:
                messages.append(f"{module.path}, line {getattr(node, 'lineno', 1)}: {warning}")
    return list(dict.fromkeys(messages))


def _lacking(node: ast.AST, imported: Mapping[str, str], own: set[str]) -> str:
    match node:
        case ast.Attribute(ast.Name(owner), name) if owner in imported:
            known = stock_modules().get(imported[owner])
            dotted = f"{imported[owner]}.{name}"
            if known and name not in known and dotted not in _DECORATORS and name[:2] != "__":
                return f"`{dotted}`"
        case ast.Call(ast.Attribute(_, name)) if name in LACKING_METHODS and name not in own:
            return f"method `{name}`"
        case ast.Name(name) if hasattr(builtins, name) and name[0] != "_" and name not in own:
            if name not in stock_modules()["builtins"]:
                return f"`{name}`"
    return ""


def _unfound_file(node: ast.AST, place: Path) -> str:
    match node:
        case ast.Call(ast.Name("open"), [ast.Constant(str(file)), *_]) if _is_in(place, file):
            return (
                f"`open` will not find {file} on the Pico: "
                "keep it in the game's data folder, and use `kit.read`"
            )
    return ""


def _is_in(place: Path, file: str) -> bool:
    """Whether it names one of the game's files, from the game's folder or from the current one."""
    return any(
        path.is_file() and path.resolve().is_relative_to(place.resolve())
        for path in (place / file, Path(file))
    )


def _stock_imports(module: Module, modules: Mapping[str, Module]) -> dict[str, str]:
    """The module that each name stands for, unless the name is also given to something else."""
    nodes = list(ast.walk(module.tree))
    assigned = {it.arg for it in nodes if isinstance(it, ast.arg)}
    assigned |= {it.id for it in nodes if isinstance(it, ast.Name) and type(it.ctx) is ast.Store}
    return {
        alias.asname or alias.name: ALIASES.get(alias.name, alias.name)
        for node in nodes
        if isinstance(node, ast.Import)
        for alias in node.names
        if alias.name not in modules and (alias.asname or alias.name) not in assigned
    }


def _names_given(module: Module) -> Iterator[str]:
    """To its variables, attributes, functions and the like."""
    for node in ast.walk(module.tree):
        match node:
            case (
                ast.Name(name, ast.Store())
                | ast.Attribute(_, name, ast.Store())
                | ast.FunctionDef(name)
                | ast.AsyncFunctionDef(name)
                | ast.ClassDef(name)
                | ast.arg(name)
                | ast.alias(_, str(name))
                | ast.alias(name)
            ):
                yield name
