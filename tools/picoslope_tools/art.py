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
        elif line.strip() and not line.startswith((";", "&")):
            blocks[-1].append(line.split())
    for block in blocks:
        for name, mark, *rows in zip(*block, strict=True):
            if len(set(map(len, rows))) > 1:
                raise ValueError(f"the rows of {name} differ in length")
            yield name, rows, mark == "="


def compile_sprites(text: str) -> bytes:
    pictures = {name: (rows, outlined) for name, rows, outlined in read_pictures(text)}
    strips: dict[str, list[str]] = {}
    for _, name, *parts in (line.split() for line in text.splitlines() if line.startswith("&")):
        strips.setdefault(name, []).extend(parts)
    joined = {part for parts in strips.values() for part in parts}
    sheet = bytearray()
    for name, parts in ({it: [it] for it in pictures if it not in joined} | strips).items():
        sheet += bytes([len(name)]) + name.encode("ascii") + bytes([len(parts)])
        sheet += _strip([pictures[part] for part in parts])
    return bytes(sheet)


def _strip(pictures: list[tuple[list[str], bool]]) -> bytearray:
    """A smaller picture is filled out to the right and below."""
    width = max(len(rows[0]) for rows, _ in pictures)
    height = max(len(rows) for rows, _ in pictures)
    strip = bytearray()
    for rows, outlined in pictures:
        rows = rows + [""] * (height - len(rows))
        sprite = bytearray(make_sprite(*(row.ljust(width) for row in rows)))
        if not outlined:
            sprite[3::2] = sprite[2::2]  # its mask is just its pixels
        strip += sprite[2:] if strip else sprite
    return strip


@cache
def font_glyphs() -> dict[str, bytes]:
    return load_sprites(compile_sprites((sources.ART / "font.txt").read_text("utf-8")))


@cache
def posts() -> list[str]:
    """The names of the signs that are drawn as a post, with a button's picture."""
    return [name for name, _, _ in read_pictures((sources.ART / "posts.txt").read_text("utf-8"))]
