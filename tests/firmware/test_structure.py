"""The rules that keep one core running everywhere."""

import ast
import re
from collections import defaultdict

import pytest

from picoslope.engine import Body, Heights
from picoslope_sim.desktop.host_board import HostBoard
from picoslope_tools.build.assets import game_data
from picoslope_tools.commands.play import demo_script
from picoslope_tools.device.bench.courses import fly
from picoslope_tools.sources import PACKAGE
from support import small_ints
from support.imports import import_graph
from support.paths import ROOT

ENGINE_PAGE = (ROOT / "docs" / "engine.md").read_text("utf-8")
LAYERS = ("engine", "gfx", "kit", "game")
MAY_IMPORT = {layer: LAYERS[: at + 1] for at, layer in enumerate(LAYERS)}
STANDARD = {"picoslope.runtime", "picoslope.audio", "array", "binascii", "io", "json", "struct"}
STANDARD |= {"typing", "collections.abc"}  # for mypy
CORE = [path for layer in MAY_IMPORT for path in sorted((PACKAGE / layer).rglob("*.py"))]
each_module = pytest.mark.parametrize(
    "path", CORE, ids=lambda path: path.relative_to(PACKAGE).as_posix()
)


def imports(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module == "picoslope":
            yield from (f"picoslope.{alias.name}" for alias in node.names)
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
    allowed = tuple(
        f"picoslope.{layer}." for layer in MAY_IMPORT[path.relative_to(PACKAGE).parts[0]]
    )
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
    app = small_ints.load("picoslope.game.app")
    board = HostBoard(game_data(), demo_script(None))
    game = app.Game(board)
    app.run(game, board)
    assert game.scene.ticks  # of the results


def test_endless_makes_only_small_integers():
    app = small_ints.load("picoslope.game.app")
    board = HostBoard(game_data(), fly(7, 600))
    game = app.Game(board, small_ints.load("picoslope.game.routes").ToEndless(7))
    app.run(game, board)
    assert game.scene.run.score > 100


def test_sensing_knows_nothing_of_bodies_and_the_rules_draw_nothing():
    for name, wanted in import_graph(PACKAGE).items():
        if name.startswith("picoslope.engine.sensing"):
            assert not [each for each in wanted if ".moves" in each or ".body" in each], name
        if name.startswith("picoslope.game.rules"):
            assert not [each for each in wanted if ".gfx" in each or ".views" in each], name


def test_each_field_of_a_body_is_assigned_by_one_module():
    writers = defaultdict(set)
    for path in (PACKAGE / "engine").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
                owner = ast.unparse(node.value)
                if owner in ("motion", "body") or (owner, path.name) == ("self", "body.py"):
                    writers[node.attr].add(path.name)
    assert writers["vy"] == {"motion.py"}
    assert {field: names for field, names in writers.items() if len(names) > 1} == {}


def test_only_the_engine_reads_the_undocumented_fields_of_a_body():
    hidden = {name for name in vars(Body(Heights([9], 9))) if f"`{name}`" not in ENGINE_PAGE}
    hidden -= {name for name in hidden if f"`body.{name}`" in ENGINE_PAGE}
    assert "sine" in hidden
    for folder in ("firmware", "host_sim", "tools", "benchmarks"):
        for path in (ROOT / folder).rglob("*.py"):
            if "engine" not in path.relative_to(ROOT).parts:
                read = re.findall(r"\bbody\.(\w+)", path.read_text("utf-8"))
                assert hidden.isdisjoint(read), path
