"""Gives a game's source the meaning that MicroPython's compiler gives it.

That compiler ignores annotations outside viper, and knows `@micropython.viper` and its types by
name. Viper's integers wrap at 32 bits, and its pointers cut short what is stored through them. Here
a pointer also checks its bounds, since on a Pico a stray store damages whatever it lands on.
"""

import ast
import operator
from collections import deque
from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Any

from picoslope_sim.micro.framebuf import FrameBuffer

HELPER = "__viper__"  # the name by which rewritten code finds a Viper
_WIDTHS = {"ptr": 1, "ptr8": 1, "ptr16": 2, "ptr32": 4}  # bytes
_TYPES = (*_WIDTHS, "int", "uint", "bool")
_OPERATORS = {
    ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.FloorDiv: "floordiv", ast.Mod: "mod",
    ast.LShift: "lshift", ast.RShift: "rshift", ast.BitAnd: "and_", ast.BitOr: "or_",
    ast.BitXor: "xor", ast.USub: "neg", ast.Invert: "invert",
}  # fmt: skip
_SPACING = 1 << 20  # between the addresses that buffers are given
_REMEMBERED = 256  # buffers whose addresses have been asked for


class Unsigned(int):
    """A `uint`. An operation has the type of its left side."""


def _signed(value: int) -> int:
    return (value + (1 << 31) & 0xFFFFFFFF) - (1 << 31)


def _unsigned(value: int) -> Unsigned:
    return Unsigned(value & 0xFFFFFFFF)


class Pointer:
    def __init__(self, buffer: Any, offset: int, width: int) -> None:  # noqa: ANN401
        self.buffer, self.offset, self._width = buffer, offset, width
        self._bytes = memoryview(buffer).cast("B")

    def __getitem__(self, index: int) -> int:
        at = self._place(index)
        return _signed(int.from_bytes(self._bytes[at : at + self._width], "little"))

    def __setitem__(self, index: int, value: int) -> None:
        at = self._place(index)
        stored = _unsigned(value).to_bytes(4, "little")[: self._width]
        self._bytes[at : at + self._width] = stored

    def _place(self, index: int) -> int:
        at = self.offset + index * self._width
        if not 0 <= at <= len(self._bytes) - self._width:
            raise IndexError(
                f"viper's index {index} is outside its buffer of {len(self._bytes)} bytes, "
                "which a Pico would not notice"
            )
        return at


class Viper:
    """What rewritten code calls. It makes up an address for a pointer that is cast to a number."""

    def __init__(self) -> None:
        self._placed: deque[tuple[int, object]] = deque(maxlen=_REMEMBERED)
        self._numbers = count()
        for name in _OPERATORS.values():
            setattr(self, name, partial(_operate, getattr(operator, name)))

    def cast(self, kind: str, value: Any) -> object:  # noqa: ANN401
        if kind in _WIDTHS:
            return Pointer(*self._target(value), _WIDTHS[kind])
        if kind == "bool":
            return bool(value)
        if not isinstance(value, int | float | None):
            value = self._address(*self._target(value))
        number = operator.index(value or 0)
        return _signed(number) if kind == "int" else _unsigned(number)

    def _target(self, value: Any) -> tuple[object, int]:  # noqa: ANN401
        """The buffer that a value points into, and how far into it."""
        if isinstance(value, Pointer):
            return value.buffer, value.offset
        if isinstance(value, FrameBuffer):
            return value._bytes(), 0
        if not isinstance(value, int):
            return value.encode() if isinstance(value, str) else value, 0
        for address, buffer in self._placed:
            if -_SPACING // 2 < value - address < _SPACING // 2:
                return buffer, value - address
        raise ValueError(f"{value:#x} is not in any buffer, and the simulator has no registers")

    def _address(self, buffer: object, offset: int) -> int:
        address = next((at for at, known in self._placed if known is buffer), None)
        if address is None:
            address = 0x20000000 + next(self._numbers) % _REMEMBERED * _SPACING
            self._placed.append((address, buffer))
        return address + offset


def _operate(operation: Callable[..., Any], left: object, *right: object) -> object:
    result = operation(left, *right)
    if type(result) is not int:
        return result
    return _unsigned(result) if type(left) is Unsigned else _signed(result)


def rewrite(tree: ast.Module) -> ast.Module:
    """Lines keep their numbers."""
    rewritten: ast.Module = _Rewriter().visit(tree)
    return ast.fix_missing_locations(rewritten)


def _call(name: str, place: ast.AST, *arguments: ast.expr) -> ast.expr:
    method = ast.Attribute(ast.Name(HELPER, ast.Load()), name, ast.Load())
    return ast.copy_location(ast.Call(method, list(arguments), []), place)


def _cast(kind: ast.expr | None, value: ast.expr) -> ast.expr:
    if isinstance(kind, ast.Name) and kind.id in _TYPES:
        return _call("cast", value, ast.Constant(kind.id), value)
    return value


class _Rewriter(ast.NodeTransformer):
    _in_viper = False
    _returns: ast.expr | None = None

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> ast.AST:
        marks = {ast.unparse(mark): mark for mark in node.decorator_list}
        outer = self._in_viper, self._returns
        self._in_viper = "micropython.viper" in marks
        self._returns, node.returns = node.returns, None
        for name in marks.keys() & {
            "micropython.viper",
            "micropython.native",
            "micropython.bytecode",
        }:
            node.decorator_list.remove(marks[name])
        casts = [
            ast.copy_location(self._recast(argument), node)
            for argument in node.args.args
            if self._in_viper and argument.annotation
        ]
        self.generic_visit(node)
        node.body[:0] = casts
        self._in_viper, self._returns = outer
        return node

    visit_AsyncFunctionDef = visit_FunctionDef

    def _recast(self, argument: ast.arg) -> ast.stmt:
        value = ast.copy_location(ast.Name(argument.arg, ast.Load()), argument)
        return ast.Assign([ast.Name(argument.arg, ast.Store())], _cast(argument.annotation, value))

    def visit_arg(self, node: ast.arg) -> ast.AST:
        node.annotation = None
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        node.annotation = ast.Name("object", ast.Load())
        return self.generic_visit(node)

    def visit_Return(self, node: ast.Return) -> ast.AST:
        self.generic_visit(node)
        if self._in_viper and node.value:
            node.value = _cast(self._returns, node.value)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        is_cast = isinstance(node.func, ast.Name) and node.func.id in _TYPES and len(node.args) == 1
        return _cast(node.func, node.args[0]) if self._in_viper and is_cast else node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        name = self._in_viper and _OPERATORS.get(type(node.op))
        return _call(name, node, node.left, node.right) if name else node

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.AST:
        self.generic_visit(node)
        name = self._in_viper and _OPERATORS.get(type(node.op))
        return _call(name, node, node.operand) if name else node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        """Only a variable needs wrapping, since a pointer does that for itself."""
        if self._in_viper and isinstance(node.target, ast.Name):
            before = ast.Name(node.target.id, ast.Load())
            value = self.visit(ast.copy_location(ast.BinOp(before, node.op, node.value), node))
            return ast.copy_location(ast.Assign([node.target], value), node)
        return self.generic_visit(node)
