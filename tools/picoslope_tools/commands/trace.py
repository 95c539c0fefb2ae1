"""Print the physics alone, as CSV."""

import difflib
import math
from pathlib import Path

import click

from picoslope.engine import Body, Level, Tuning, World
from picoslope.engine.body import FASTEST_THROW
from picoslope.engine.tuning_table import TABLE
from picoslope_tools import outputs
from picoslope_tools.commands import options
from picoslope_tools.errors import UserError, warn
from picoslope_tools.levels.check.playable import require_start
from picoslope_tools.levels.loading import load_level
from picoslope_tools.playing.trace import Row, trace

_ANGLES = click.Choice(["tile", "probe"])
_SET = "change a value that `picoslope tuning` lists"


def _pair(text: str) -> tuple[int, int]:
    try:
        first, second = text.split(",")
        return int(first), int(second)
    except ValueError:
        raise click.BadParameter(f"{text!r} is not two whole numbers, as in 40,-8") from None


@click.command(help=__doc__, epilog=options.LEVEL)
@click.argument("level", metavar="LEVEL")
@options.keys(required=True)
@click.option("--start", metavar="X,Y", type=_pair, help="a pixel to start from")
@options.number("--speed", metavar="V", default=0, help="along the ground, in 1/256 px per tick")
@click.option("--velocity", metavar="VX,VY", type=_pair, help="throw the body, and do not lower it")
@click.option("--angles", type=_ANGLES, default="tile", help="how to find the ground's angle")
@options.number("--radius", default=4, help="the body's radius, from 2 to 8 px")
@click.option("--set", "settings", metavar="NAME=VALUE", multiple=True, help=_SET)
@options.output("--plot", "OUT.png", ".svg", ".pdf", help="draw the path and the speed")
@options.invert
@options.force
def command(
    level: str,
    keys: bytes,
    start: tuple[int, int] | None,
    speed: int,
    velocity: tuple[int, int] | None,
    angles: str,
    radius: int,
    settings: tuple[str, ...],
    plot: Path | None,
    invert: bool,
    guard: outputs.Guard,
) -> None:
    if speed and velocity:
        raise click.UsageError("--velocity is not allowed with --speed")
    tuning = _parse_tuning(settings)
    guard.claim(plot, outputs.PLOT)
    if plot:  # matplotlib is slow to load, and may not be installed
        from picoslope_tools.playing.plot import draw_plot
    loaded = load_level(level, invert)
    compiled = Level(loaded.data)
    try:
        body = Body(compiled.terrain, tuning, angles, radius)
    except ValueError as error:
        raise UserError(f"--radius {radius}: the {error}") from None
    world = World(compiled, tuning)
    world.add(body)
    x, y = start or require_start(loaded)
    if velocity and max(map(abs, velocity)) > FASTEST_THROW:
        raise UserError(f"--velocity: keep each part within ±{FASTEST_THROW}")
    try:
        if velocity:
            body.throw(x, y, *velocity)
        else:
            body.place(x, y, speed)
    except ValueError as error:
        raise UserError(f"{level}: {error}: choose another --start") from None
    loaded.print_notes()
    if math.hypot(*velocity or (speed,)) > tuning.max_speed + 1:
        warn(f"the speed is cut to max_speed, {tuning.max_speed}")

    print(",".join(Row._fields))
    rows = []
    for row in trace(body, keys, world):
        print(",".join(map(str, row)))
        if plot:
            rows.append(row)
    if plot:
        draw_plot(compiled.terrain, rows, plot)


def _parse_tuning(settings: tuple[str, ...]) -> Tuning:
    """The default tuning, changed by each NAME=VALUE."""
    tuning = Tuning()
    for setting in settings:
        name, _, text = (part.strip() for part in setting.partition("="))
        if name not in TABLE:
            near = difflib.get_close_matches(name.lower(), TABLE, 1)
            cure = f"did you mean {near[0]}?" if near else "`picoslope tuning` lists them"
            raise UserError(f"--set {setting}: there is no tuning value of that name: {cure}")
        try:
            value = int(text)
        except ValueError:
            raise UserError(f"--set {setting}: give a whole number, as in {name}=32") from None
        try:
            tuning.set(name, value)
        except ValueError as error:
            raise UserError(f"--set {setting}: {error}") from None
    return tuning
