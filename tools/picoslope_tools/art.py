"""Compiles the text pictures in firmware/art into the sheet that gfx/sprites.py reads."""

from collections.abc import Iterator
from functools import cache

from picoslope.gfx import make_sprite
from picoslope.gfx.sprites import load_sprites
from picoslope_tools import sources


def read_pictures(text: str) -> Iterator[tuple[str, list[str], bool]]:
    """Each name, its rows and whether it is outlined, in the format that art/hero.txt describes."""
    blocks: list[list[list[str]]] = []
    for line in text.splitlines():
        if line.startswith(("=", "~")):
            mark, *names = line.split()
            blocks.append([names, [mark] * len(names)])
        elif line.strip() and not line.startswith(";"):
            blocks[-1].append(line.split())
    for block in blocks:
        for name, mark, *rows in zip(*block, strict=True):
            if len(set(map(len, rows))) > 1:
                raise ValueError(f"the rows of {name} differ in length")
            yield name, rows, mark == "="


def compile_sprites(text: str) -> bytes:
    sheet = bytearray()
    for name, rows, outlined in read_pictures(text):
        sprite = bytearray(make_sprite(*rows))
        if not outlined:
            sprite[3::2] = sprite[2::2]  # its mask is just its pixels
        sheet += bytes([len(name)]) + name.encode("ascii") + sprite
    return bytes(sheet)


@cache
def font_glyphs() -> dict[str, bytes]:
    return load_sprites(compile_sprites((sources.ART / "font.txt").read_text("utf-8")))


@cache
def posts() -> list[str]:
    """The names of the signs that are drawn as a post, with a button's picture."""
    return [name for name, _, _ in read_pictures((sources.ART / "posts.txt").read_text("utf-8"))]
