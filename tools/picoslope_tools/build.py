"""Builds the files that belong in a Pico's root."""

import hashlib
import subprocess
import tempfile
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path

import mpy_cross

from picoslope.board.wiring import PATH as BOARD_FILE
from picoslope_tools import sources
from picoslope_tools.art import compile_sprites
from picoslope_tools.boards import load_board
from picoslope_tools.errors import UserError
from picoslope_tools.levels.loading import compile_level

DATA = "picoslope/data/"
LISTING = "picoslope/files.txt"  # the hash and path of each file, so that a later flash knows ours
_NOT_BUILT = ("game/board.py",)  # only the type checker reads it
ARM = "armv6m"  # for a Pico, and a Pico 2 in its Arm mode


def game_data() -> dict[str, bytes]:
    """The files that the game reads through its board."""
    art = "\n".join(path.read_text("utf-8") for path in sorted(sources.ART.glob("*.txt")))
    levels = sources.built_in_levels()
    return {
        "sprites.bin": compile_sprites(art),
        "title.lvl": compile_level(sources.ART / "title.png"),
        "levels.txt": "\n".join(levels).encode(),
        **{f"levels/{name}.lvl": compile_level(path) for name, path in levels.items()},
    }


def build(board: str | None = None) -> dict[str, bytes]:
    """The contents of each file, by its path from the Pico's root."""
    return {BOARD_FILE: load_board(board).encode(), **build_game(ARM)}


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


@cache
def build_game(processor: str) -> Mapping[str, bytes]:
    """All but the board file. `processor` is one of mpy-cross's names."""
    modules = [
        path.relative_to(sources.PACKAGE).as_posix()
        for path in sorted(sources.PACKAGE.rglob("*.py"))
    ]
    modules = [module for module in modules if module not in _NOT_BUILT]
    with ThreadPoolExecutor() as pool:
        compiled = pool.map(partial(_cross_compile, processor), modules)
    files = {
        **{
            f"picoslope/{name[:-3]}.mpy": data for name, data in zip(modules, compiled, strict=True)
        },
        **{DATA + name: data for name, data in game_data().items()},
        "main.py": sources.MAIN.read_bytes().replace(b"\r\n", b"\n"),
    }
    return with_listing(files)


def with_listing(files: dict[str, bytes]) -> dict[str, bytes]:
    listing = "".join(f"{digest(data)}  {name}\n" for name, data in files.items())
    return files | {LISTING: listing.encode()}


def write_tree(files: dict[str, bytes], folder: Path) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def write_build(files: dict[str, bytes], folder: Path) -> None:
    """Make `folder` hold exactly `files`. It must be new, empty, or an earlier build."""
    if folder.exists() and not folder.is_dir():
        raise UserError(f"{folder} is a file: give --out a folder")
    present = {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}
    foreign = sorted(name for name in present if not _is_built(name, folder))
    if foreign:
        raise UserError(
            f"{folder} holds {foreign[0]}, which is not from a build: "
            "give --out a new or empty folder"
        )
    for name in present - files.keys():
        (folder / name).unlink()
    write_tree(files, folder)


def is_our_main(start: bytes) -> bool:
    """Whether a main.py that starts with these bytes is picoslope's."""
    return start.startswith(b"# picoslope's main.py.")


def _is_built(name: str, folder: Path) -> bool:
    if name == "main.py":
        return is_our_main((folder / name).read_bytes())
    if name in (BOARD_FILE, LISTING):
        return True
    return name.startswith(DATA) or (name.startswith("picoslope/") and name.endswith(".mpy"))


def _cross_compile(processor: str, module: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder) / "module.mpy"
        arguments = [f"-march={processor}", "-s", f"picoslope/{module}", "-o", str(out)]
        process = mpy_cross.run(*arguments, str(sources.PACKAGE / module), stderr=subprocess.PIPE)
        _, errors = process.communicate()
        if process.returncode:
            reason = " ".join(errors.decode(errors="replace").split())
            raise UserError(f"mpy-cross cannot compile {module}: {reason}")
        return out.read_bytes()
