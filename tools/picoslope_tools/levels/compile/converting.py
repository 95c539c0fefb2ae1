"""Brings a level that an earlier release compiled up to today's format."""

import io
import struct
from collections.abc import Iterator

import numpy as np

from picoslope.engine import Level, LevelError
from picoslope.engine.terrain import ledges, tiles
from picoslope.engine.terrain.base import LAYER_0, LAYER_1
from picoslope.engine.terrain.level_file import open_sections
from picoslope.engine.terrain.pages import PAGE_SIZE
from picoslope.engine.terrain.writing import with_length
from picoslope_sim.encoding.sections import half_section, pack_file
from picoslope_sim.encoding.squeezing import squeeze
from picoslope_sim.encoding.work import finish
from picoslope_tools.levels.compile.encoding import masks_of
from picoslope_tools.levels.drawing import Drawing, fits
from picoslope_tools.levels.planes import ledge_tops, plane_pixels, terrain_pixels


def converted(data: bytes) -> bytes:
    """It may be the same bytes. Raises LevelError.

    The engine converts it as a Pico would. This adds what a Pico has no time for: it squeezes the
    pages, and draws the picture at half size.
    """
    given = io.BytesIO(data)
    try:
        sections = open_sections(given)
    except ValueError as error:
        raise LevelError(str(error)) from None
    if sections.file is given:
        return data
    sections.file.seek(0)
    terrain = Level(sections.file).terrain
    parts = {tag: sections.read(tag) for tag in sections.places}
    parts[b"GRND"] = b"".join(_squeezed(parts[b"GRND"]))
    if fits(terrain.right, terrain.height):
        parts[b"HALF"] = finish(half_section(masks_of(_drawing_of(terrain))))
    return pack_file((sections.width, sections.height, sections.inset), parts.items())


def _squeezed(ground: bytes) -> Iterator[bytes]:
    yield ground[:2]
    for _, page in struct.iter_unpack(f"<H{PAGE_SIZE}s", ground[2:]):
        yield with_length(squeeze(page))


def _drawing_of(terrain: tiles.TileMap) -> Drawing:
    """As much of it as shows."""
    ground = (terrain_pixels(terrain, LAYER_0) | terrain_pixels(terrain, LAYER_1)).astype(bool)
    one_way = np.zeros_like(ground)
    for x, y in ledge_tops(terrain):
        one_way[y : y + ledges.THICKNESS, x : x + 1] = True
    drawing = Drawing("", ground, one_way=one_way)
    drawing.ice = plane_pixels(terrain, tiles.ICY)
    drawing.springs = plane_pixels(terrain, tiles.SPRINGS)
    drawing.boosts = plane_pixels(terrain, tiles.BOOSTS)
    drawing.hazards = plane_pixels(terrain, tiles.HAZARDS)
    return drawing
