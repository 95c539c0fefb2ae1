"""Draw a whole level, with faces too steep to walk marked."""

import io
import math
from pathlib import Path

import click

from picoslope.engine import Level
from picoslope_sim import seals
from picoslope_tools import outputs
from picoslope_tools.commands import options
from picoslope_tools.errors import UserError
from picoslope_tools.levels.folder import PREVIEW
from picoslope_tools.levels.loading import load_level
from picoslope_tools.levels.preview import draw_preview
from picoslope_tools.outputs import Guard

_LARGEST = 64_000_000  # pixels


@click.command(help=__doc__, epilog=options.LEVEL)
@click.argument("level", metavar="LEVEL")
@options.output("--out", "OUT.png", help="default: LEVEL.preview.png")
@options.number("--scale", help="how many times to enlarge it")
@options.flag("--artwork", help="show a Tiled map's own tiles under the level")
@options.invert
@options.force
def command(
    level: str, out: Path | None, scale: int | None, artwork: bool, invert: bool, guard: Guard
) -> None:
    out = out or Path(Path(level).stem + PREVIEW)
    guard.claim(out, outputs.PREVIEW)
    loaded = load_level(level, invert)
    draw_artwork = loaded.drawing.artwork if artwork and loaded.drawing else None
    if artwork and not draw_artwork:
        raise UserError(f"--artwork is for a Tiled map, which {loaded.path} is not: leave it out")
    loaded.print_notes()
    terrain = Level(loaded.data).terrain
    largest = math.isqrt(_LARGEST // (terrain.right * terrain.height))
    if scale is None:
        scale = max(1, min(3, largest, 2400 // terrain.right))
    if not 1 <= scale <= max(1, largest):
        raise UserError(f"--scale {scale}: for this level, give 1 to {largest}")
    picture = draw_preview(loaded.data, scale, draw_artwork(scale) if draw_artwork else None)
    picture.save(file := io.BytesIO(), "png")
    seals.write_sealed(out, file.getvalue(), seals.PREVIEW)
    print(f"Wrote {out}")
