"""The files that the game reads through its board."""

import contextlib
import hashlib
from functools import cache
from pathlib import Path

import platformdirs

from picoslope.engine import Level
from picoslope.game.storage.catalogue import path_of
from picoslope_sim import encoding
from picoslope_sim.writing import write_whole
from picoslope_tools import sources
from picoslope_tools.art import compile_sprites
from picoslope_tools.build.tunes import compile_tune
from picoslope_tools.games.source import GameSource
from picoslope_tools.levels.loading import compile_level
from picoslope_tools.levels.medals import medals_path
from picoslope_tools.script import proof_path, read_proof

_DEMO = 2  # which of each world's levels the title plays, from 0


def game_data() -> dict[str, bytes]:
    return dict(_game_data())


def kit_data(game: GameSource) -> dict[str, bytes]:
    """All that someone's own game can read: its files, our font, and the levels that it borrows."""
    levels = sources.built_in_levels()
    borrowed = levels if game.may_borrow_any_level() else game.borrowed_levels()
    font = compile_sprites((sources.ART / "font.txt").read_text("utf-8"))
    return {
        "art/font": font,
        **{path_of(it): _built_in(levels[it]) for it in borrowed},
        **game.files,
    }


@cache
def _game_data() -> dict[str, bytes]:
    levels, worlds = sources.built_in_levels(), sources.worlds()
    demos = [names[_DEMO] for names in worlds.values()]
    return {
        **{
            f"art/{path.stem}": compile_sprites(path.read_text("utf-8"))
            for path in sorted(sources.ART.glob("*.txt"))
        },
        **{
            f"tunes/{path.stem}": compile_tune(path.read_text("utf-8"))
            for path in sorted(sources.TUNES.glob("*.txt"))
        },
        **{f"{path.stem}.lvl": compile_level(path) for path in sorted(sources.ART.glob("*.png"))},
        "campaign.txt": "\n".join(" ".join([it, *worlds[it]]) for it in worlds).encode(),
        **{path_of(name): _built_in(path) for name, path in levels.items()},
        **{f"demos/{name}": read_proof(levels[name]) or b"" for name in demos},
    }


def _built_in(source: Path) -> bytes:
    """Compiling them all takes seconds, so each is kept in the user's cache, if there is one."""
    paths = (source, proof_path(source), medals_path(source))
    inputs = [path.read_bytes() for path in paths if path.exists()]
    key = hashlib.sha256(b"\0".join([_code_hash(), *inputs])).digest()
    kept = platformdirs.user_cache_path("picoslope", False) / "levels" / source.stem
    with contextlib.suppress(OSError, ValueError):
        found = kept.read_bytes()
        if found.startswith(key):
            Level(found[len(key) :])
            return found[len(key) :]
    data = compile_level(source)
    with contextlib.suppress(OSError):
        write_whole(kept, key + data)
    return data


@cache
def _code_hash() -> bytes:
    """Of the compiler, and of the physics and rules that set the medal times."""
    folders = (Path(__file__).parents[1] / "levels", Path(encoding.__path__[0]), sources.PACKAGE)
    paths = sorted(path for folder in folders for path in folder.rglob("*.py"))
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in paths)).digest()
