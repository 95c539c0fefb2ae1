"""`picoslope trace`: the physics alone, a row for each tick."""

import difflib
import math
import re
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from picoslope.engine import AIR, CRUSHED, OUT, Body, Level, Tuning, World
from picoslope.engine.body import FASTEST_THROW
from picoslope.engine.states import STATE_NAMES
from picoslope.engine.tuning import TABLE
from picoslope_tools import sources
from picoslope_tools.errors import UserError
from picoslope_tools.levels.loading import load_level, require_start
from picoslope_tools.output_kinds import PLOT
from picoslope_tools.outputs import claim

_UNITS = {"speed": "1/256 px per tick", "accel": "1/256 px per tick²", "share": "share of 256"}


class Row(NamedTuple):
    tick: int
    x: int
    y: int
    vx: int
    vy: int
    speed: int
    angle: int
    state: str


def run_trace(options: Namespace) -> None:
    tuning = parse_tuning(options.set)
    claim(options, options.plot, PLOT)
    if options.plot:  # matplotlib is slow to load, and may not be installed
        from picoslope_tools.plot import plot
    loaded = load_level(options.level, options.invert)
    level = Level(loaded.data)
    try:
        body = Body(level.terrain, tuning, options.angles, options.radius)
    except ValueError as error:
        raise UserError(f"--radius {options.radius}: the {error}") from None
    world = World(level, tuning)
    world.add(body)
    x, y = options.start or require_start(loaded)
    if options.velocity and max(map(abs, options.velocity)) > FASTEST_THROW:
        raise UserError(f"--velocity: keep each part within ±{FASTEST_THROW}")
    try:
        if options.velocity:
            body.throw(x, y, *options.velocity)
        else:
            body.place(x, y, options.speed)
    except ValueError as error:
        raise UserError(f"{options.level}: {error}: choose another --start") from None
    loaded.print_notes()
    if math.hypot(*options.velocity or (options.speed,)) > tuning.max_speed + 1:
        print(f"picoslope: the speed is cut to max_speed, {tuning.max_speed}", file=sys.stderr)

    print(",".join(Row._fields))
    rows = []
    for row in trace(body, options.keys, world):
        print(",".join(map(str, row)))
        if options.plot:
            rows.append(row)
    if options.plot:
        plot(level.terrain, rows, options.plot)


def trace(body: Body, script: Iterable[int], world: World | None = None) -> Iterator[Row]:
    """A row for tick 0, then one after each tick, until the script ends or the body is lost.

    If there is a world, the body must be its player.
    """
    member = world.add(body) if world else None
    step = world.step if world else body.step
    yield _row(0, body, 0, 0)
    for tick, buttons in enumerate(script, 1):
        events = step(buttons)
        row = _row(tick, body, *((member.carried_x(), member.carried_y()) if member else (0, 0)))
        yield row._replace(state="crushed") if events & CRUSHED else row
        if body.state == OUT:
            return


def _row(tick: int, body: Body, carried_x: int, carried_y: int) -> Row:
    speed, vx, vy = body.speed, body.vx + carried_x, body.vy + carried_y
    if body.state in (AIR, OUT):  # there is no surface, so give the speed along the path
        speed = math.isqrt(vx**2 + vy**2) * (-1 if vx < 0 else 1)
    return Row(tick, body.x, body.y, vx, vy, speed, body.angle, STATE_NAMES[body.state])


def parse_tuning(settings: Iterable[str]) -> Tuning:
    """The default tuning, changed by each NAME=VALUE."""
    tuning = Tuning()
    names = [row[0] for row in TABLE]
    for setting in settings:
        name, _, text = (part.strip() for part in setting.partition("="))
        if name not in names:
            near = difflib.get_close_matches(name.lower(), names, 1)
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


def tuning_table() -> str:
    """The tuning values as a Markdown table, as docs/physics.md shows them."""
    lines = ["| Name | Default | Range | Unit | Meaning |", "|---|---|---|---|---|"]
    source = (sources.PACKAGE / "engine" / "tuning.py").read_text("utf-8")
    notes = re.findall(r"\),  # ([a-z ]+): (.*)", source)
    for (name, default, lowest, highest), (unit, meaning) in zip(TABLE, notes, strict=True):
        unit = _UNITS.get(unit, unit)
        lines.append(f"| `{name}` | {default} | {lowest} to {highest} | {unit} | {meaning} |")
    return "\n".join(lines)
