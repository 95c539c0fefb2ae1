"""How far each way of finding the angle is from the truth. Run it with `make accuracy`."""

import math
from collections.abc import Iterator

import numpy as np

from picoslope.engine import Body, Level, Tuning
from picoslope.engine.maths.trig import TURN, fine_atan2
from picoslope.engine.terrain.base import Terrain
from picoslope_tools.levels.compile.encoding import compile_drawing
from picoslope_tools.levels.drawing import Drawing, Mask

PROBE_DISTANCES = (2, 4, 8, 12, 16, 20, 24)
COLUMN_DISTANCES = (1, 8, 24)
XS, YS = np.meshgrid(np.arange(160) + 0.5, np.arange(320) + 0.5)


class Ground:
    """A drawing whose true angle is known, in degrees, for a disc at any place on it."""

    def __init__(self, solid: Mask, slope: float | None) -> None:
        self.terrain: Terrain = Level(compile_drawing(Drawing("", solid))).terrain
        self.tops = solid.argmax(axis=0).tolist()
        self._slope = slope

    def truth(self, x: float, y: float) -> float:
        return math.degrees(math.atan2(x - 80, y - 100)) if self._slope is None else self._slope


def slopes() -> list[Ground]:
    return [
        Ground(YS > 160 + offset - (XS - 80) * math.tan(math.radians(degrees)), degrees)
        for degrees in range(1, 61)
        for offset in (0.13, 0.61)
    ]


def bowls() -> list[Ground]:
    return [
        Ground((YS > 100) & (np.hypot(XS - 80, YS - 100) > radius), None)
        for radius in range(40, 80, 3)
    ]


def by_body(grounds: list[Ground], angles: str, distance: int) -> Iterator[float]:
    for ground in grounds:
        body = Body(ground.terrain, Tuning(probe_distance=distance), angles)
        for x in range(56, 105):
            body.place(x, ground.tops[x] - 12)
            yield body.fine_angle * 360 / TURN - ground.truth(body.x / 256, body.y / 256)


def by_columns(grounds: list[Ground], distance: int) -> Iterator[float]:
    """The classic method: the difference in height between two columns."""
    for ground in grounds:
        for x in range(56, 105):
            left = x - distance // 2
            rise = ground.tops[left] - ground.tops[left + distance]
            truth = ground.truth(left + distance / 2 + 0.5, ground.tops[x])
            yield fine_atan2(rise, distance) * 360 / TURN - truth


def summary(errors: Iterator[float]) -> str:
    sizes = np.abs(list(errors))
    return f"{np.sqrt((sizes**2).mean()):.1f} | {sizes.max():.1f}"


def main() -> None:
    both = (slopes(), bowls())
    print("\n| Method | Slopes: RMS (°) | Worst (°) | Bowls: RMS (°) | Worst (°) |")
    print("|---|---|---|---|---|")
    rows = {"Tile map": [by_body(grounds, "tile", max(PROBE_DISTANCES)) for grounds in both]}
    for distance in reversed(PROBE_DISTANCES):
        rows[f"Probes, {distance} px"] = [by_body(grounds, "probe", distance) for grounds in both]
    for distance in reversed(COLUMN_DISTANCES):
        rows[f"Two columns, {distance} px"] = [by_columns(grounds, distance) for grounds in both]
    for name, errors in rows.items():
        print(f"| {name} | {' | '.join(map(summary, errors))} |")


if __name__ == "__main__":
    main()
