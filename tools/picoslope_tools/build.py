"""Builds the files that belong in a Pico's root."""

import ast
import hashlib
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import accumulate
from pathlib import Path, PurePosixPath

from picoslope.board import mount
from picoslope.board.wiring import PATH as BOARD_FILE
from picoslope.game.assets import OWN_LEVELS
from picoslope_tools import sources
from picoslope_tools.boards import load_board
from picoslope_tools.data import game_data
from picoslope_tools.errors import naming
from picoslope_tools.inlining import inline_constants
from picoslope_tools.levels.folder import own_levels
from picoslope_tools.levels.memory import require_heap
from picoslope_tools.linking import host_of, link
from picoslope_tools.mpy import ARM as ARM
from picoslope_tools.mpy import cross_compile
from picoslope_tools.mpy_names import names_in, with_names
from picoslope_tools.own_game import GameSource
from picoslope_tools.packs import CODE_PACK, DATA_PACK, GAME_PACK, pack_code, pack_data

DATA = "picoslope/data/"
LEVELS = DATA + OWN_LEVELS
LISTING = "picoslope/files.txt"  # the hash and path of each file, so that a later flash knows ours
_MOUNT = "board/mount.py"
_INIT = "picoslope/__init__.mpy"  # what that becomes
_THINGS = (
    "engine/world/",
    "engine/sensing/lines",
    "engine/terrain/stops",
    "engine/terrain/things",
    "game/views/things",
    "game/views/boulders",
    "game/views/creatures",
    "gfx/solids",
)
# Each of these modules is given the names of some others: those that start so, but not so.
_NAMES = {
    "game/names.mpy": (
        ("game/", "engine/sensing/one_way", "engine/terrain/level_file", "board/folder"),
        ("game/kit/", "game/own_game", *_THINGS),
    ),
    "engine/world/names.mpy": (_THINGS, ("engine/world/queries",)),
}


@dataclass(frozen=True)
class Extras:
    """What the user adds to a build. Making one finds any mistake in it."""

    levels: Mapping[str, bytes] = field(default_factory=dict)  # by path from the Pico's root
    game: GameSource | None = None

    @classmethod
    def read(cls, levels: Path | None, invert: bool, game: Path | None) -> "Extras":
        source = GameSource.read(game, invert) if game else None
        if source:
            source.require_fit_for_pico()
        return cls({DATA + name: data for name, data in own_levels(levels, invert).items()}, source)

    def require_heap(self, heap: int, board: str) -> None:
        """Refuse any level that is too large for a board with a heap of this many bytes."""
        for path, level in self.levels.items():
            with naming(f"level {PurePosixPath(path).stem}"):
                require_heap(level, heap, board)

    def add_to(self, files: Mapping[str, bytes], processor: str) -> dict[str, bytes]:
        """The levels stay out of the listing: they are the user's, and no flash removes them."""
        if self.game:
            files = with_listing(
                {path: data for path, data in files.items() if path != LISTING}
                | {DATA_PACK: pack_data({**game_data(), **self.game.files})}
                | {GAME_PACK: pack_code(self.game.compile(processor))}
                | {"main.py": self.game.main()}
            )
        return {**files, **self.levels}


def build(
    board: str | None = None, extras: Extras | None = None, processor: str = ARM
) -> dict[str, bytes]:
    """The contents of each file, by its path from the Pico's root."""
    wiring = {BOARD_FILE: load_board(board).encode()}
    return wiring | (extras or Extras()).add_to(build_game(processor), processor)


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


@cache
def build_game(processor: str) -> Mapping[str, bytes]:
    """All but the board file. `processor` is one of mpy-cross's names."""
    files = {
        _INIT: cross_compile(processor, _inlined(_MOUNT), _INIT),
        CODE_PACK: pack_code(compile_modules(processor)),
        DATA_PACK: pack_data(game_data()),
        "main.py": sources.MAIN.read_bytes().replace(b"\r\n", b"\n"),
    }
    return with_listing(files)


@cache
def compile_modules(processor: str) -> Mapping[str, bytes]:
    """The .mpy files, by their paths in the package."""
    modules = [
        path.relative_to(sources.PACKAGE).as_posix()
        for path in sorted(sources.PACKAGE.rglob("*.py"))
    ]
    modules = [module for module in modules if _is_needed(module)]
    # Here, as `ast` is not safe in threads.
    linked = link({_dotted(module): _inlined(module).decode() for module in modules})
    texts = [linked[_dotted(module)].encode() for module in modules]
    paths = [module.removesuffix(".py") + ".mpy" for module in modules]
    # A traceback names a module by its path on the Pico. MicroPython keeps that path anyway, and
    # any other name would take 3 KB in all from the heap budget. Line numbers would take 4 KB.
    names = [f"{mount.CODE}/{path}" for path in paths]
    with ThreadPoolExecutor() as pool:
        compiled = pool.map(partial(cross_compile, processor, lines=False), texts, names)
    files = dict(zip(paths, compiled, strict=True))
    for holder, (some, but) in _NAMES.items():
        modules = [path for path in paths if path.startswith(some) and not path.startswith(but)]
        modules = [path for path in modules if host_of(_dotted(path)) == _dotted(path)]
        empty = cross_compile(processor, b"", f"{mount.CODE}/{holder}")
        met = [it for path in modules for it in (*names_in(files[path]), *_names_of_import(path))]
        files[holder] = with_names(empty, met)
    return files


def _dotted(path: str) -> str:
    """The name by which the module at this path in the package is imported."""
    return f"picoslope/{path.partition('.')[0]}".removesuffix("/__init__").replace("/", ".")


def _names_of_import(path: str) -> list[bytes]:
    """To import `a.b.c`, MicroPython also makes the names `a`, `b`, `c` and `a.b`."""
    parts = ["picoslope", *path.removesuffix(".mpy").split("/")]
    return [name.encode() for name in (*parts, *accumulate(parts, "{}.{}".format))]


def with_listing(files: dict[str, bytes]) -> dict[str, bytes]:
    listing = "".join(f"{digest(data)}  {name}\n" for name, data in files.items())
    return files | {LISTING: listing.encode()}


def parse_listing(listing: bytes) -> dict[str, str]:
    """The hash of each path. A line is passed over unless two spaces part them."""
    lines = listing.decode(errors="replace").splitlines()
    return {path: hashed for hashed, _, path in (line.partition("  ") for line in lines) if path}


def is_our_main(start: bytes) -> bool:
    """Whether a main.py that starts with these bytes is picoslope's."""
    return start.startswith(b"# picoslope's main.py.")


def _is_needed(module: str) -> bool:
    """A package's `__init__.py` is not, if it is only a docstring: MicroPython does without."""
    statements = ast.parse((sources.PACKAGE / module).read_text("utf-8")).body
    return module not in (*sources.HOST_ONLY, _MOUNT) and len(statements) > 1


def _inlined(module: str) -> bytes:
    return inline_constants((sources.PACKAGE / module).read_text("utf-8")).encode()
