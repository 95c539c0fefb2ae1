"""Gives a game's source the meaning that MicroPython's compiler gives it.

That compiler ignores annotations outside viper, and knows `@micropython.viper` and its types by
name. Inside viper, each cast and each operation becomes a call to viper_values.py.
"""

import ast

from picoslope_sim.micropython.viper_values import WIDTHS

HELPER = "__viper__"  # the name by which rewritten code finds a Viper
DECORATORS = ("micropython.viper", "micropython.native", "micropython.bytecode")
_TYPES = (*WIDTHS, "int", "uint", "bool")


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
    def __init__(self) -> None:
        self._in_viper = False
        self._returns: ast.expr | None = None
        self._unsigned: dict[str, bool] = {}  # a variable keeps the type of its first value

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> ast.AST:
        marks = {ast.unparse(mark): mark for mark in node.decorator_list}
        outer = self._in_viper, self._returns, self._unsigned
        self._in_viper = "micropython.viper" in marks
        self._returns, node.returns = node.returns, None
        self._unsigned = {}
        for name in marks.keys() & DECORATORS:
            node.decorator_list.remove(marks[name])
        casts = [
            ast.copy_location(self._recast(argument), node)
            for argument in node.args.args
            if self._in_viper and argument.annotation
        ]
        self.generic_visit(node)
        node.body[:0] = casts
        self._in_viper, self._returns, self._unsigned = outer
        return node

    visit_AsyncFunctionDef = visit_FunctionDef

    def _recast(self, argument: ast.arg) -> ast.stmt:
        given = ast.copy_location(ast.Name(argument.arg, ast.Load()), argument)
        value = _cast(argument.annotation, given)
        self._declare(target := ast.Name(argument.arg, ast.Store()), value)
        return ast.Assign([target], value)

    def _is_unsigned(self, rewritten: ast.expr | None) -> bool:
        match rewritten:
            case ast.Name(name):
                return self._unsigned.get(name, False)
            case ast.IfExp(body=value) | ast.NamedExpr(value=value):
                return self._is_unsigned(value)
            case ast.Call(ast.Attribute(ast.Name(helper), "unsigned")):
                return helper == HELPER
            case ast.Call(ast.Attribute(ast.Name(helper), "cast"), [ast.Constant("uint"), _]):
                return helper == HELPER
        return False

    def _declare(self, target: ast.expr, value: ast.expr | None) -> None:
        match target, value:
            case ast.Name(name), ast.expr():
                self._unsigned.setdefault(name, self._is_unsigned(value))
            case ast.Tuple(targets), ast.Tuple(values):
                for pair in zip(targets, values, strict=False):
                    self._declare(*pair)

    def _wrapped(self, node: ast.expr, left: ast.expr) -> ast.expr:
        """An operation has the type of its left side."""
        kind = "unsigned" if self._is_unsigned(left) else "signed"
        return _call(kind, node, node) if self._in_viper else node

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        self.generic_visit(node)
        for target in node.targets:
            self._declare(target, node.value)
        return node

    def visit_NamedExpr(self, node: ast.NamedExpr) -> ast.AST:
        self.generic_visit(node)
        self._declare(node.target, node.value)
        return node

    def visit_arg(self, node: ast.arg) -> ast.AST:
        node.annotation = None
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        node.annotation = ast.Name("object", ast.Load())
        self.generic_visit(node)
        self._declare(node.target, node.value)
        return node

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
        return self._wrapped(node, node.left)

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.AST:
        self.generic_visit(node)
        return self._wrapped(node, node.operand)

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        """Only a variable needs wrapping, since a pointer does that for itself."""
        if self._in_viper and isinstance(node.target, ast.Name):
            before = ast.Name(node.target.id, ast.Load())
            value = self.visit(ast.copy_location(ast.BinOp(before, node.op, node.value), node))
            return ast.copy_location(ast.Assign([node.target], value), node)
        return self.generic_visit(node)
