"""Runs a search on unix MicroPython, if that is on the path, since it is five times as quick."""

import ast
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from picoslope.engine import Level
from picoslope_tools import sources
from picoslope_tools.errors import UserError

_HEAP = "heapsize=512M"  # enough that it never collects, after which MicroPython allocates slowly


def has_micropython() -> bool:
    return shutil.which("micropython") is not None


def call(
    kind: type, data: bytes, makings: tuple[Any, ...], method: str, arguments: tuple[Any, ...]
) -> Any:  # noqa: ANN401
    """`kind(Level(data), *makings).method(*arguments)`. All but `kind` must be plain data."""
    if not has_micropython():
        return getattr(kind(Level(data), *makings), method)(*arguments)
    text = (
        f"from picoslope.engine import Level\nfrom {kind.__module__} import {kind.__name__}\n"
        f"print({kind.__name__}(Level({data!r}), *{makings}).{method}(*{arguments}))\n"
    )
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "program.py"
        program.write_text(text, "utf-8")
        roots = sources.PACKAGE.parent, Path(__file__).parents[2]
        result = subprocess.run(
            ["micropython", "-X", _HEAP, program],
            env={**os.environ, "MICROPYPATH": os.pathsep.join(map(str, roots))},
            capture_output=True,
            text=True,
        )
    if result.returncode:
        reason = (result.stdout + result.stderr).strip().splitlines()[-1:]
        raise UserError(f"micropython failed ({''.join(reason)}): take it off the path")
    return ast.literal_eval(result.stdout)
