"""The rules that keep one core running everywhere."""

import ast

import pytest

from picoslope.game.scene import ENDLESS
from picoslope_sim.host_board import HostBoard
from picoslope_tools.bench.courses import fly
from picoslope_tools.data import game_data
from picoslope_tools.play import demo_script
from picoslope_tools.sources import PACKAGE
from support import small_ints

MAY_IMPORT = {"engine": {"engine"}, "gfx": {"engine", "gfx"}, "game": {"engine", "gfx", "game"}}
STANDARD = {"binascii", "builtins", "struct", "typing", "collections.abc"}  # the last two for mypy
CORE = [path for layer in MAY_IMPORT for path in sorted((PACKAGE / layer).glob("*.py"))]
each_module = pytest.mark.parametrize(
    "path", CORE, ids=lambda path: f"{path.parent.name}/{path.name}"
)


def imports(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module
        elif isinstance(node, ast.Name) and node.id in ("__import__", "eval", "exec"):
            yield node.id


def floats(source):
    """The lines that could make a float."""
    return [
        node.lineno
        for node in ast.walk(ast.parse(source))
        if (isinstance(node, ast.Constant) and isinstance(node.value, float | complex))
        or (isinstance(node, ast.BinOp | ast.AugAssign) and isinstance(node.op, ast.Div | ast.Pow))
        or (isinstance(node, ast.Name) and node.id in ("float", "pow", "complex"))
    ]


@each_module
def test_core_imports_no_hardware_and_only_downward(path):
    allowed = tuple(f"picoslope.{layer}." for layer in MAY_IMPORT[path.parent.name])
    others = {
        name for name in imports(path.read_text("utf-8")) if not (name + ".").startswith(allowed)
    }
    assert others <= STANDARD


@each_module
def test_core_has_no_way_to_make_a_float(path):
    assert floats(path.read_text("utf-8")) == []


def test_those_checks_can_fail():
    assert floats("a = 1\nb = a / 2\nc = 0.5\nd = float(a)") == [2, 3, 4]
    assert list(imports("def f():\n    from machine import Pin")) == ["machine"]


def test_whole_demo_makes_only_small_integers():
    loop = small_ints.load("picoslope.game.loop")
    board = HostBoard(game_data(), demo_script(None))
    game = loop.Game(board)
    loop.run(game, board)
    assert game.scene.ticks  # of the results


def test_endless_makes_only_small_integers():
    loop = small_ints.load("picoslope.game.loop")
    board = HostBoard(game_data(), fly(7, 600))
    game = loop.Game(board, ENDLESS, seed=7)
    loop.run(game, board)
    assert game.scene.flight.score > 100
