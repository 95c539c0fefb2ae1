"""What is compiled for the Pico must mean what the source does."""

import ast

from picoslope_tools.sources import PACKAGE
from picoslope_tools.squeezing import inline_constants, number_attributes

SOURCE = """\
from picoslope.engine.native import TYPE_CHECKING, const, len
from picoslope.engine.buttons import (
    LEFT,
    TUCK,
    LETTERS,
    A,
)
words = "½", -TUCK * LEFT, f"{A}", len(LETTERS), TYPE_CHECKING
class Box:
    def _fill(self):
        self._size, self._size_too = TUCK, 1
        return self._size + self._size_too
    def size(self):
        return self._fill()
"""


def test_it_runs_alike_with_fewer_names():
    plain, squeezed = {}, {}
    exec(SOURCE, plain)
    exec(source := number_attributes(inline_constants(SOURCE)), squeezed)
    assert squeezed["words"] == plain["words"] == ("½", -40, "16", 6, False)
    assert squeezed["Box"]().size() == 41
    assert plain.keys() - squeezed.keys() == {"TYPE_CHECKING", "const", "LEFT", "TUCK"}
    assert "_size" not in source


def test_every_function_keeps_its_name_and_its_line():
    def functions(source):
        nodes = ast.walk(ast.parse(source))
        return [(node.name, node.lineno) for node in nodes if isinstance(node, ast.FunctionDef)]

    for path in PACKAGE.rglob("*.py"):
        source = path.read_text("utf-8")
        assert functions(number_attributes(inline_constants(source))) == functions(source)


def test_the_game_reaches_private_attributes_only_through_self():
    for path in (PACKAGE / "game").glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Attribute) and node.attr[0] == "_" != node.attr[1]:
                assert ast.unparse(node.value) == "self", f"{path.name}:{node.lineno}"
