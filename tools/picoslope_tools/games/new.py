"""`picoslope new NAME --game`: a game to begin from."""

import io
import re
import secrets
from pathlib import Path

import numpy as np
from PIL import Image

from picoslope_tools import sources
from picoslope_tools.art import read_pictures
from picoslope_tools.errors import UserError
from picoslope_tools.levels.folder import plain_name
from picoslope_tools.levels.starter import starter_level

_MODULES = Path(__file__).with_name("starter")
_LONGEST_TITLE = 29  # letters, since a save's name is cut at 40
_FRAMES = ("stand", "walk0", "walk1", "walk2", "walk3", "ball0", "ball1", "ball2", "ball3")


def new_game(folder: Path, level_format: str | None) -> None:
    if folder.suffix.lower() == ".py":
        raise UserError(f"a new game is a folder: give a name such as {folder.with_suffix('')}")
    suffix = level_format or "tmx"
    files = {path.name: path.read_text("utf-8").encode() for path in _MODULES.glob("*.py")}
    for old, new in (("first.tmx", f"first.{suffix}"), ('"starter"', f'"{_save_name(folder)}"')):
        files["game.py"] = files["game.py"].replace(old.encode(), new.encode())
    files |= {f"levels/first.{suffix}": starter_level(suffix), "sprites/hero.8x8.png": _hero()}
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    quoted = f'"{folder}"' if " " in str(folder) else folder
    print(f"Wrote {folder}. Open its game.py, and run: picoslope play --game {quoted} --watch")


def title_of(save_name: str) -> str:
    """Without the part that `new` adds."""
    return re.sub(r"-id[0-9a-f]{8}$", "", save_name)


def _save_name(folder: Path) -> str:
    """Many people will call a game `mine`, and their pages can share one browser."""
    name = plain_name(folder.resolve().name)[:_LONGEST_TITLE].rstrip("-")
    return f"{name}-id{secrets.token_hex(4)}"


def _hero() -> bytes:
    """Our own, as a PNG: white, with black eyes, on nothing."""
    text = (sources.ART / "hero.txt").read_text("utf-8")
    pictures = {name: np.array([*map(list, rows)]) == "#" for name, rows, _ in read_pictures(text)}
    lit = [pictures[name] for name in _FRAMES]
    within = [
        np.maximum.accumulate(it, 1) & np.maximum.accumulate(it[:, ::-1], 1)[:, ::-1] for it in lit
    ]
    file = io.BytesIO()
    shades = np.dstack([np.hstack(lit), np.hstack(within)]).astype(np.uint8) * 255
    Image.fromarray(shades).save(file, "PNG")
    return file.getvalue()
