"""Someone's own game, in one file: `--game`."""

import ast
import contextlib
import tokenize
import traceback
import types
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from picoslope_tools.errors import UserError
from picoslope_tools.text import decode_text

MODULE = "own"  # its name on the Pico
MAIN = f"""\
# picoslope's main.py. `picoslope flash` knows it by this first line, and may replace it.
import sys

from picoslope.board.boot import boot


def play(board):
    from picoslope.game.app import run
    from picoslope.game.own_game import OwnGame

    sys.path.insert(0, "/picoslope")
    from {MODULE} import Game

    run(OwnGame(board, Game), board)


boot(play, __name__ != "__main__")
"""


def read_game(path: Path) -> str:
    """Its source, having checked what can be checked without running it."""
    try:
        with tokenize.open(path) as file:
            source = file.read()
    except (SyntaxError, UnicodeError):
        # Python refuses UTF-16, and a stray byte in a comment. Released games may have either.
        source = decode_text(path.read_bytes()).replace("\r\n", "\n")
    try:
        tree = ast.parse(source, path)
    except (SyntaxError, ValueError) as error:
        line = getattr(error, "lineno", None) or 1
        raise UserError(f"{path}, line {line}: {getattr(error, 'msg', error)}") from None
    if not any(isinstance(node, ast.ClassDef) and node.name == "Game" for node in tree.body):
        raise UserError(f"{path} has no `class Game`: see docs/engine.md for what it needs")
    return source


def load_game(path: Path) -> Any:  # noqa: ANN401
    """Runs the file, and returns its class."""
    module = types.ModuleType(MODULE)
    exec(compile(read_game(path), path, "exec"), vars(module))
    for method in ("update", "draw"):
        if not hasattr(module.Game, method):
            raise UserError(f"the Game in {path} has no `{method}` method: see docs/engine.md")
    return module.Game


@contextlib.contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Reports an exception by the line of the game that was running."""
    try:
        yield
    except UserError:
        raise
    except Exception as error:
        if isinstance(error, OSError) and error.filename == str(path):
            raise
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(path)]
        place = f"{path}, line {lines[-1]}" if lines else str(path)
        raise UserError(f"{place}: {type(error).__name__}: {error}") from None
