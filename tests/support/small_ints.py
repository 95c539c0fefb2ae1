"""A second copy of the firmware, in which every piece of arithmetic checks its own result.

CPython would hide what a Pico does not forgive: a float, an integer too large to be stored in
place, or viper code reaching before the start of a buffer.
"""

import ast
import builtins
import functools
import re
import types

from picoslope_tools.sources import PACKAGE


def small(value):
    if type(value) is float or (type(value) is int and not -(2**30) <= value < 2**30):
        raise AssertionError(f"{value} is not a small integer")
    return value


def forward(index):
    assert type(index) is not int or index >= 0, f"viper would read or write at index {index}"
    return index


def call(name, node):
    return ast.Call(ast.Name(name, ast.Load()), [node], [])


class Checks(ast.NodeTransformer):
    in_viper = False
    has_words = False  # whether it works on whole words of pixels, which viper can hold

    def visit_FunctionDef(self, node):
        self.has_words = bool(re.search(r"ptr32\((frame|marks)\)", ast.unparse(node)))
        self.in_viper = any("viper" in ast.unparse(mark) for mark in node.decorator_list)
        node.body = [self.visit(statement) for statement in node.body]
        self.in_viper = self.has_words = False
        return node

    def visit_BinOp(self, node):
        self.generic_visit(node)
        return node if self.has_words else call("_small", node)

    def visit_AugAssign(self, node):
        target = ast.parse(ast.unparse(node.target), mode="eval").body
        value = self.visit(ast.BinOp(target, node.op, node.value))
        return ast.copy_location(ast.Assign([node.target], value), node)

    def visit_Subscript(self, node):
        self.generic_visit(node)
        if self.in_viper:
            node.slice = call("_forward", node.slice)
        return node


def checked_import(name, _globals=None, _locals=None, names=(), level=0):
    if name.startswith("picoslope."):
        module = load(name)
        if not names:  # `import a.b.c as d` starts from `a`
            for part in reversed(name.split(".")[1:]):
                module = types.SimpleNamespace(**{part: module})
        for inner in names or ():
            if PACKAGE.joinpath(*name.split(".")[1:], inner + ".py").exists():
                setattr(module, inner, load(f"{name}.{inner}"))
        return module
    return builtins.__import__(name, _globals, _locals, names, level)


@functools.cache
def load(name):
    """The checking copy of a module such as `picoslope.engine`."""
    path = PACKAGE.joinpath(*name.split(".")[1:])
    path = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
    tree = ast.fix_missing_locations(Checks().visit(ast.parse(path.read_text("utf-8"))))
    module = types.ModuleType(name)
    module.__builtins__ = {
        **vars(builtins),
        "__import__": checked_import,
        "_small": small,
        "_forward": forward,
    }
    exec(compile(tree, path, "exec"), vars(module))
    return module
