"""What is compiled for the Pico must mean what the source does."""

import ast

from picoslope_tools.inlining import inline_constants
from picoslope_tools.sources import PACKAGE

SOURCE = """\
from picoslope.runtime import TYPE_CHECKING, const, len
from picoslope.engine.buttons import (
    LEFT,
    TUCK,
    LETTERS,
    A,
)
words = "½", -TUCK * LEFT, f"{A}", len(LETTERS), TYPE_CHECKING
"""


def test_it_runs_alike_without_importing_constants():
    plain, inlined = {}, {}
    exec(SOURCE, plain)
    exec(source := inline_constants(SOURCE), inlined)
    assert inlined["words"] == plain["words"] == ("½", -40, "16", 6, False)
    assert plain.keys() - inlined.keys() == {"TYPE_CHECKING", "const", "LEFT", "TUCK"}
    assert "import LETTERS" in source


def test_every_function_and_attribute_keeps_its_name_and_its_line():
    def names(source):
        return [
            (node.attr if isinstance(node, ast.Attribute) else node.name, node.lineno)
            for node in ast.walk(ast.parse(source))
            if isinstance(node, ast.FunctionDef | ast.Attribute)
        ]

    for path in PACKAGE.rglob("*.py"):
        source = path.read_text("utf-8")
        assert names(inline_constants(source)) == names(source)
