"""The picture for `picoslope trace --plot`."""

import io
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from picoslope.engine.terrain.base import Terrain
from picoslope_sim.seals import PLOT, write_sealed
from picoslope_tools.levels.planes import terrain_pixels
from picoslope_tools.playing.trace import Row

COLOURS = {"walk": "#1b9e77", "roll": "#d95f02", "slide": "#e7298a", "air": "#386cb0", "out": "k"}
COLOURS |= {"crushed": "r"}
_BORDER = 40  # px of terrain shown round the path


def draw_plot(terrain: Terrain, rows: Sequence[Row], path: Path) -> None:
    seconds = np.array([row.tick for row in rows]) / 60
    xs = np.array([row.x for row in rows]) / 256
    ys = np.array([row.y for row in rows]) / 256
    speeds = np.array([np.hypot(row.vx, row.vy) for row in rows]) / 256
    states = np.array([row.state for row in rows])

    figure = Figure(figsize=(11, 8), layout="constrained")
    world, speed, height = figure.subplots(3, 1, height_ratios=(2, 1, 1))
    extent = (0, terrain.right, terrain.height, 0)
    world.imshow(terrain_pixels(terrain), cmap="Greys", vmin=0, vmax=3, extent=extent)
    world.set_xlim(xs.min() - _BORDER, xs.max() + _BORDER)
    world.set_ylim(ys.max() + _BORDER, ys.min() - _BORDER)
    world.set(xlabel="x (px)", ylabel="y (px)")
    for axes, across, up in (
        (world, xs, ys),
        (speed, seconds, speeds),
        (height, seconds, ys[0] - ys),
    ):
        axes.plot(across, up, color="0.6", linewidth=0.6)
        for state, colour in COLOURS.items():
            chosen = states == state
            if chosen.any():
                axes.plot(across[chosen], up[chosen], ".", color=colour, markersize=3, label=state)
    figure.legend(
        *world.get_legend_handles_labels(), loc="outside upper center", ncols=5, markerscale=4
    )
    speed.set(ylabel="speed (px per tick)")
    height.set(ylabel="height above the start (px)", xlabel="time (s)")
    height.sharex(speed)
    figure.savefig(file := io.BytesIO(), format=path.suffix[1:].lower(), dpi=100)
    write_sealed(path, file.getvalue(), PLOT)
