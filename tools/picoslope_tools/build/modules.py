"""Compiles the firmware's modules: one .mpy file for each, with its own names and line numbers."""

import ast
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial

from picoslope_tools import sources
from picoslope_tools.inlining import inline_constants
from picoslope_tools.mpy import cross_compile

MOUNT = "board/mount.py"  # it mounts the pack that holds the others, and so cannot be in it


@cache
def compile_modules(processor: str) -> Mapping[str, bytes]:
    """The .mpy files, by their paths in the package."""
    modules = [
        path.relative_to(sources.PACKAGE).as_posix()
        for path in sorted(sources.PACKAGE.rglob("*.py"))
    ]
    modules = [module for module in modules if _is_needed(module)]
    for module in modules:
        _inlined(module)  # here, as `ast` is not safe in threads
    with ThreadPoolExecutor() as pool:
        compiled = pool.map(partial(compile_module, processor), modules)
    return dict(zip((it.removesuffix(".py") + ".mpy" for it in modules), compiled, strict=True))


def compile_module(processor: str, module: str) -> bytes:
    """A traceback names it by its path in the repository's firmware folder."""
    return cross_compile(processor, _inlined(module), f"picoslope/{module}")


def _is_needed(module: str) -> bool:
    """A package's `__init__.py` is not, if it is only a docstring: MicroPython does without."""
    statements = ast.parse((sources.PACKAGE / module).read_text("utf-8")).body
    return module not in (*sources.HOST_ONLY, MOUNT) and len(statements) > 1


@cache
def _inlined(module: str) -> bytes:
    return inline_constants((sources.PACKAGE / module).read_text("utf-8")).encode()
