"""Writes Tiled maps that are painted with a small tileset of artwork, a letter for each tile."""

import numpy as np
from PIL import Image

from support.tiled_maps import typed

# Turf, a slope that rises to the right, a half-height slab, a bush, a sky, a thin plank, a faint
# outline and a clear tile.
LETTERS = "#/=*~-o_"
GRASS, DARK_GRASS, EARTH, DARK_EARTH = (110, 200, 30), (60, 170, 50), (200, 150, 95), (170, 120, 80)


def write_sheet(path, size):
    y, x = (np.mgrid[:size, :size] + 0.5) / size
    turf = np.full((size, size, 4), 255, dtype=np.uint8)
    for top, colour in ((0, GRASS), (0.15, DARK_GRASS), (0.3, EARTH), (0.7, DARK_EARTH)):
        turf[y > top, :3] = colour
    outline = np.maximum(abs(x - 0.5), abs(y - 0.5)) > 0.5 - 1 / size
    tiles = [
        turf,
        turf * (x + y >= 1)[..., None],
        turf * (y < 0.5)[..., None],
        turf * (np.hypot(x - 0.5, y - 1) < 0.5)[..., None],
        np.full_like(turf, (150, 200, 250, 255)),
        turf * (y < 0.04)[..., None],
        np.uint8([255, 0, 0, 90]) * outline[..., None],
        np.zeros_like(turf),
    ]
    Image.fromarray(np.hstack(tiles).astype(np.uint8)).save(path)


def layer(name, *rows, attributes="", **properties):
    """Its rows stand on the bottom of a map of 16×8 tiles."""
    rows = [""] * (8 - len(rows)) + list(rows)
    data = ",".join(str(LETTERS.find(letter) + 1) for row in rows for letter in row.ljust(16))
    inside = f'{typed(**properties)}<data encoding="csv">{data}</data>'
    return f'<layer name="{name}" {attributes}>{inside}</layer>'


def group(name, *things, attributes=""):
    return f'<objectgroup name="{name}" {attributes}>{"".join(things)}</objectgroup>'


def thing(column, row, wide=0, high=0, name="", class_="", inside="", more=""):
    """An object, measured in tiles of 16 px."""
    box = f'x="{column * 16}" y="{row * 16}" width="{wide * 16}" height="{high * 16}"'
    return f'<object name="{name}" class="{class_}" {box} {more}>{inside}</object>'


def tile(letter, inside="", class_="", **properties):
    """What the tileset says of a tile."""
    return (
        f'<tile id="{LETTERS.index(letter)}" class="{class_}">{typed(**properties)}{inside}</tile>'
    )


def paint(folder, *layers, size=16, tiles="", name="map.tmx", header="", **properties):
    write_sheet(folder / "sheet.png", size)
    grid = f'tilewidth="{size}" tileheight="{size}"'
    tileset = f'<tileset firstgid="1" name="s" {grid}><image source="sheet.png"/>{tiles}</tileset>'
    (folder / name).write_text(
        f'<map width="16" height="8" {grid} {header}>{typed(**properties)}{tileset}'
        f"{''.join(layers)}</map>",
        "utf-8",
    )
    return folder / name


def squares(*rows):
    """The pixels of a level in which these cells are whole tiles of 10 px."""
    rows = [""] * (8 - len(rows)) + list(rows)
    cells = np.array([[letter != " " for letter in row.ljust(16)] for row in rows])
    return cells.repeat(10, axis=0).repeat(10, axis=1)
