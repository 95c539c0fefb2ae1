"""Finds a `class Game` that the Pico could not call, without running the game."""

import ast

from picoslope_tools.errors import UserError
from picoslope_tools.games.modules import Module

_ARGUMENTS = {"__init__": "kit", "update": "buttons", "draw": "frame"}


def require_methods(module: Module) -> None:
    """A class that may get its methods from elsewhere is given the benefit of the doubt."""
    classes = [it for it in module.tree.body if isinstance(it, ast.ClassDef) and it.name == "Game"]
    if len(classes) != 1 or classes[0].decorator_list:
        return
    [game] = classes
    methods = {it.name: it for it in game.body if isinstance(it, ast.FunctionDef)}
    for name, argument in _ARGUMENTS.items():
        wanted = f"`def {name}(self, {argument}):`"
        if method := methods.get(name):
            if not (method.decorator_list or _takes_two(method.args)):
                raise UserError(
                    f"{module.path}, line {method.lineno}: the Game's `{name}` is given one "
                    f"argument: write {wanted}"
                )
        elif not (game.bases or _may_be_bound(name, game, module)):
            raise UserError(f"the Game in {module.path} has no `{name}` method: add {wanted}")


def _takes_two(arguments: ast.arguments) -> bool:
    most = len(arguments.posonlyargs) + len(arguments.args)
    return most - len(arguments.defaults) <= 2 and (most >= 2 or bool(arguments.vararg))


def _may_be_bound(name: str, game: ast.ClassDef, module: Module) -> bool:
    """By an assignment, by `setattr`, or by a `def` under an `if`."""
    for node in ast.walk(module.tree):
        match node:
            case ast.Name(it, ast.Store()) | ast.Attribute(_, it, ast.Store()) if it == name:
                return True
            case ast.Name("setattr"):
                return True
    return any(isinstance(it, ast.FunctionDef) and it.name == name for it in ast.walk(game))
