"""Builds the files that belong in a Pico's root."""

import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import mpy_cross

from picoslope_tools import sources
from picoslope_tools.art import compile_sprites
from picoslope_tools.errors import UserError
from picoslope_tools.levels.loading import compile_level

BOARDS = ("retro",)
DATA = "picoslope/data/"
_NOT_BUILT = ("game/board.py",)  # only the type checker reads it
_PICO = "armv6m"  # a Pico 2 in its Arm mode loads this too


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
    if board is not None and board not in BOARDS:
        raise UserError(f"there is no board called {board}: choose from {', '.join(BOARDS)}")
    modules = [
        path.relative_to(sources.PACKAGE).as_posix()
        for path in sorted(sources.PACKAGE.rglob("*.py"))
    ]
    modules = [module for module in modules if module not in _NOT_BUILT]
    with ThreadPoolExecutor() as pool:
        compiled = pool.map(_cross_compile, modules)
    return {
        **{
            f"picoslope/{name[:-3]}.mpy": data for name, data in zip(modules, compiled, strict=True)
        },
        **{DATA + name: data for name, data in game_data().items()},
        "main.py": sources.MAIN.read_bytes().replace(b"\r\n", b"\n"),
    }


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
    return name.startswith(DATA) or (name.startswith("picoslope/") and name.endswith(".mpy"))


def _cross_compile(module: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder) / "module.mpy"
        arguments = [f"-march={_PICO}", "-s", f"picoslope/{module}", "-o", str(out)]
        process = mpy_cross.run(*arguments, str(sources.PACKAGE / module), stderr=subprocess.PIPE)
        _, errors = process.communicate()
        if process.returncode:
            reason = " ".join(errors.decode(errors="replace").split())
            raise UserError(f"mpy-cross cannot compile {module}: {reason}")
        return out.read_bytes()
