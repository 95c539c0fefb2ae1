"""What a frame costs in a level of over 300 KB, from end to end, emulated: `make bench-long`."""

import numpy as np

from picoslope.engine import DOWN, GOAL, RIGHT, START, Level
from picoslope.game.rules.attempt import Attempt
from picoslope_tools.build.installation import LEVELS, Extras
from picoslope_tools.device.bench.courses import Course
from picoslope_tools.device.bench.measure import measure_replay
from picoslope_tools.device.bench.report import spread
from picoslope_tools.device.bench.running import emulated
from picoslope_tools.levels.compile.encoding import compile_drawing
from picoslope_tools.levels.drawing import Drawing, Mark


def long_level(caves: int = 3) -> bytes:
    """Boosted hills, 16,384 px long. Winding caves under them fill its pages."""
    ys, xs = np.ogrid[:512, :16384]
    along = np.maximum(xs - 40, 0)  # it starts on level ground
    depth = ys - 90 - 24 * np.sin(along / 131) - 9 * np.sin(along / 57)
    ground = depth > 0
    for cave in range(caves):
        middle = 230 + 100 * cave + 22 * np.sin(xs / (23 + 4 * cave)) + 9 * np.sin(xs / 11)
        ground &= abs(ys - middle) > 14 + 6 * np.sin(xs / 17)
    marks = [Mark(START, 20, 20, 1, 1), Mark(GOAL, 16300, 0, 4, 150)]
    return compile_drawing(Drawing("long", ground, boosts=ground & (depth < 3), marks=marks))


def keys_to_the_goal(level: bytes) -> bytes:
    attempt, keys = Attempt(Level(level)), bytearray()
    while not attempt.finished:
        keys.append(RIGHT if len(keys) < 20 else DOWN)
        attempt.step(keys[-1])
    return bytes(keys)


def main() -> None:
    level = long_level()
    with emulated(None, Extras({f"{LEVELS}/long.lvl": level})) as remote:
        run = measure_replay(remote, Course("own/long", keys_to_the_goal(level), {}))
    print(f"{len(level) // 1024} KB, in {run.ticks} ticks{' to the goal' * run.finished}.")
    print(
        "CPU, ms: median {:.2f}, 99th percentile {:.2f}, worst {:.2f}.".format(
            *spread(run.stages.sum(axis=1)) / 1000
        )
    )
    print(f"In their slot: {run.in_slot / run.ticks:.1%}. Allocated: {run.allocated} bytes.")


if __name__ == "__main__":
    main()
