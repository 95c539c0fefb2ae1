"""Writes small Tiled maps, and reads the moving things of their compiled levels."""

import numpy as np

from picoslope.engine import Level
from picoslope_tools.levels.loading import load_level

TYPES = {bool: "bool", int: "int", float: "float", str: "string"}


def shape(class_, box, form="", attributes="", **properties):
    """An object. `box` is x and y, and may go on to a width and a height."""
    sizes = zip(("x", "y", "width", "height"), box, strict=False)
    words = " ".join(f'{name}="{value}"' for name, value in sizes)
    return f'<object class="{class_}" {words} {attributes}>{typed(**properties)}{form}</object>'


def typed(**properties):
    entries = "".join(
        f'<property name="{name}" type="{TYPES[type(value)]}" '
        f'value="{str(value).lower() if isinstance(value, bool) else value}"/>'
        for name, value in properties.items()
    )
    return f"<properties>{entries}</properties>"


def line(points, tag="polyline"):
    return f'<{tag} points="{" ".join(f"{x},{y}" for x, y in points)}"/>'


def write_map(folder, *objects, layer="", before=""):
    """It is 320×160 px. `before` is tilesets and layers that go ahead of the objects."""
    path = folder / "map.tmx"
    path.write_text(
        f'<map width="40" height="20" tilewidth="8" tileheight="8">{before}'
        f'<objectgroup draworder="index" {layer}>{"".join(objects)}</objectgroup></map>',
        "utf-8",
    )
    return path


def things_of(path, invert=False):
    return list(Level(load_level(path, invert).data).things or ())


def shape_of(thing):
    thing.file.seek(thing.shape_at)
    return thing.file.read(thing.end - thing.shape_at)


def positions(thing):
    """Its top left on each tick of its period, and on the first of the next, as x + yj."""
    ticks, xs, ys = np.array([(0, 0, 0), *thing.path()]).T
    return np.interp(np.arange(ticks[-1] + 1), ticks, xs + thing.left + 1j * (ys + thing.top))
