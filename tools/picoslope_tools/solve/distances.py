"""What the search is told of a level's shape."""

import heapq

import numpy as np

from picoslope.engine import Level
from picoslope.engine.terrain.base import LAYER_0, LAYER_1
from picoslope_tools.levels.planes import terrain_pixels
from picoslope_tools.solve.explore import GRID

_ACROSS, _UP_OR_DOWN = GRID, GRID // 4  # height is charged little, as speed can buy it
_THROUGH_GROUND = 1000 * GRID

Borders = list[list[bool]]  # by [row][column], whether a cell is open to the next


def distance_maps(data: bytes, route: list[int]) -> list[list[list[int]]]:
    """For each mark, the way from each cell to it and on to the last, through the air."""
    level = Level(data)
    solid = terrain_pixels(level.terrain, LAYER_0) & terrain_pixels(level.terrain, LAYER_1)
    solid = np.pad(solid, [(0, -side % GRID) for side in solid.shape], mode="edge")
    # A border between two cells is open if there is air on both sides of any part of it.
    rows, columns = (side // GRID for side in solid.shape)
    air = np.pad(solid == 0, ((0, 1), (0, 1)))
    to_the_right = air[:-1, GRID - 1 :: GRID] & air[:-1, GRID::GRID]
    below = air[GRID - 1 :: GRID, :-1] & air[GRID::GRID, :-1]
    right = np.asarray(to_the_right.reshape(rows, GRID, columns).any(axis=1)).tolist()
    down = np.asarray(below.reshape(rows, columns, GRID).any(axis=2)).tolist()
    maps: list[list[list[int]]] = []
    for mark in reversed(route):
        _, left, top, _, height = level.marks[mark]
        x, ys = left // GRID, range(top // GRID, (top + height - 1) // GRID + 1)
        maps.insert(0, _spread(right, down, [(maps[0][y][x] if maps else 0, x, y) for y in ys]))
    return maps


def _spread(right: Borders, down: Borders, queue: list[tuple[int, int, int]]) -> list[list[int]]:
    """Dijkstra's algorithm, from cells that are given as their distance, column and row."""
    found = [[-1] * len(row) for row in right]
    heapq.heapify(queue)
    while queue:
        distance, x, y = heapq.heappop(queue)
        if 0 <= y < len(found) and 0 <= x < len(found[0]) and found[y][x] < 0:
            found[y][x] = distance
            for to_x, to_y, length, is_open in (
                (x + 1, y, _ACROSS, right[y][x]),
                (x - 1, y, _ACROSS, right[y][x - 1]),
                (x, y + 1, _UP_OR_DOWN, down[y][x]),
                (x, y - 1, _UP_OR_DOWN, down[y - 1][x]),
            ):
                further = distance + (length if is_open else _THROUGH_GROUND)
                heapq.heappush(queue, (further, to_x, to_y))
    return found


def ways_on(distances: list[list[int]]) -> list[bytes]:
    """For each cell of a map of distance, 1 if the way on is to the right, and 0 if to the left."""
    rows, columns = len(distances), len(distances[0])
    ways = [bytearray(b"\1" * columns) for _ in range(rows)]
    for flat in np.argsort(distances, axis=None).tolist():
        y, x = divmod(flat, columns)
        for across, down in ((1, 0), (-1, 0), (0, 1), (0, -1)):  # which step gave it its distance
            inside = 0 <= y + down < rows and 0 <= x + across < columns
            length = _ACROSS if across else _UP_OR_DOWN
            if inside and distances[y + down][x + across] + length == distances[y][x]:
                ways[y][x] = across > 0 if across else ways[y + down][x]
                break
    return [bytes(row) for row in ways]
