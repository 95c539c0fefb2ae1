"""Outlines to pixels, and pixels to blobs. A pixel belongs to a shape if its centre does."""

import itertools
import math
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from picoslope_tools.errors import UserError
from picoslope_tools.levels.drawing import Mask

Points = NDArray[np.float64]  # a row of x and y for each
Patch = tuple[Mask, int, int]  # pixels, and the place of their top left
Size = tuple[int, int]  # the width and height to which a shape is clipped

_PIECE = 32  # px; a long line is drawn in pieces, each with a small box
_MOST_CROSSINGS = 1 << 16  # of rows by edges, that are worked out at once
_MOST_STEPS = 400  # in one bend of a curve
LONGEST_BEND = 2 * _MOST_STEPS  # px; one that is longer takes no more work
Run = tuple[int, int, int]  # an unbroken stretch of a row: its y, first x, and the x after its last

_MAX_RUNS = 40_000  # 256 marks do not need this many


def ellipse(width: float, height: float) -> Points:
    """The outline of the one that fills a box at the origin, to within 1/100 px."""
    count = 4 * math.ceil(4 * math.sqrt(max(abs(width), abs(height), 4)))
    turn = np.arange(count) * math.tau / count
    return np.stack([(1 + np.cos(turn)) * width / 2, (1 + np.sin(turn)) * height / 2], axis=1)


def capsule(width: float, height: float) -> Points:
    """The same for a box whose shorter sides are half circles."""
    across = min(width, height)
    circle = ellipse(across, across)
    quarters = np.split(circle, 4)
    corners = np.array([(1, 1), (0, 1), (0, 0), (1, 0)]) * (width - across, height - across)
    return np.vstack([arc + corner for arc, corner in zip(quarters, corners, strict=True)])


def smooth(points: Points, closed: bool, corners: Mask) -> Points:
    """A curve through every point, which turns sharply only at `corners`.

    Its direction at a point is that of a centripetal Catmull-Rom spline, which makes no loop or
    cusp however unevenly the points are spaced. Between two corners it is straight.
    """
    distinct = np.hypot(*(points - np.roll(points, 1, axis=0)).T) > 1e-6
    distinct[0] |= not closed
    points, corners = np.compress(distinct, points, axis=0), corners[distinct].copy()
    if len(points) < 3:
        return points
    if not closed:
        corners[[0, -1]] = True
    chords = np.roll(points, -1, axis=0) - points
    spans = np.sqrt(np.maximum(np.hypot(*chords.T), 1e-6))[:, np.newaxis]
    straight = chords / spans
    before = np.roll(spans, 1, axis=0)
    through = (np.roll(straight, 1, axis=0) * spans + straight * before) / (before + spans)

    curve = []
    for at in range(len(points) - (not closed)):
        after = (at + 1) % len(points)
        leaving = (straight if corners[at] else through)[at] * spans[at]
        arriving = (straight[at] if corners[after] else through[after]) * spans[at]
        steps = min(_MOST_STEPS, math.ceil(float(spans[at, 0]) ** 2 / 2))
        t = (np.arange(steps) / steps)[:, np.newaxis]
        bend = t * (1 - t) * ((1 - t) * (leaving - chords[at]) - t * (arriving - chords[at]))
        curve.append(points[at] + t * chords[at] + bend)
    return np.concatenate(curve if closed else [*curve, points[-1:]])


def fill(outline: Points, size: Size) -> Iterator[Patch]:
    """The inside of a closed outline, by the even-odd rule as in Tiled."""
    left, top = map(int, np.maximum(np.floor(outline.min(axis=0)), 0))
    right, bottom = map(int, np.minimum(np.ceil(outline.max(axis=0)), size))
    if left >= right or top >= bottom:
        return
    crossings = np.zeros((bottom - top, right - left + 1), dtype=np.uint8)
    edges = np.hstack([outline, np.roll(outline, -1, axis=0)])
    batch = max(1, _MOST_CROSSINGS // (bottom - top))
    for at in range(0, len(edges), batch):
        rows, xs = _crossings(edges[at : at + batch], top, bottom)
        columns = np.clip(xs, left, right).astype(int) - left
        np.add.at(crossings.reshape(-1), (rows - top) * crossings.shape[1] + columns, np.uint8(1))
    yield np.logical_xor.accumulate(crossings % 2 == 1, axis=1)[:, :-1], left, top


def _crossings(edges: Points, top: int, bottom: int) -> tuple[NDArray[np.int64], Points]:
    """Each row whose middle an edge crosses, and the first column to the right of that place."""
    firsts, ends = np.clip(np.ceil(np.sort(edges[:, 1::2]) - 0.5), top, bottom).astype(int).T
    counts = ends - firsts
    rows = np.arange(counts.sum()) + np.repeat(ends - np.cumsum(counts), counts)
    x0, y0, x1, y1 = np.repeat(edges.T, counts, axis=1)
    return rows, np.ceil(x0 + (rows + 0.5 - y0) * (x1 - x0) / (y1 - y0) - 0.5)


def stroke(line: Points, thickness: float, size: Size) -> Iterator[Patch]:
    """All within half of `thickness` of a line."""
    for start, end, (left, top, right, bottom) in _pieces(line, thickness, size):
        # A hair off centre, so that an edge exactly between two rows takes only one.
        xs = np.arange(left, right) + 0.5001 - start[0]
        ys = np.arange(top, bottom)[:, np.newaxis] + 0.5001 - start[1]
        dx, dy = end[0] - start[0], end[1] - start[1]
        along = ((xs * dx + ys * dy) / max(dx * dx + dy * dy, 1e-12)).clip(0, 1)
        yield np.hypot(xs - along * dx, ys - along * dy) <= thickness / 2, left, top


def _pieces(
    line: Points, thickness: float, size: Size
) -> Iterator[tuple[list[float], list[float], list[int]]]:
    """The two ends and the box of each short piece of a line that can be seen."""
    points = [line[:1]]
    for one, other in itertools.pairwise(line):
        count = math.ceil(math.dist(one, other) / max(_PIECE, thickness))
        steps = np.linspace(one, other, count + 1)[1:] if count > 1 else other[np.newaxis][:count]
        points.append(steps)
    joints = np.vstack(points)
    starts, ends = joints[:-1], joints[1:]
    firsts = np.maximum(np.floor(np.minimum(starts, ends) - thickness / 2), 0)
    lasts = np.minimum(np.ceil(np.maximum(starts, ends) + thickness / 2), size)
    seen = (firsts < lasts).all(axis=1)
    boxes = np.hstack([firsts, lasts])[seen].astype(int)
    return zip(starts[seen].tolist(), ends[seen].tolist(), boxes.tolist(), strict=True)


def merge(patches: Iterable[Patch], size: Size) -> Patch:
    """One patch with the pixels of them all, clipped to `size`."""
    places = [np.argwhere(mask)[:, ::-1] + (left, top) for mask, left, top in patches]
    pixels = np.vstack([np.empty((0, 2), dtype=int), *places])
    pixels = pixels[((pixels >= 0) & (pixels < size)).all(axis=1)]
    if not len(pixels):
        return np.zeros((0, 0), dtype=bool), 0, 0
    left, top = pixels.min(axis=0).tolist()
    mask = np.zeros(np.ptp(pixels, axis=0)[::-1] + 1, dtype=bool)
    mask[pixels[:, 1] - top, pixels[:, 0] - left] = True
    return mask, left, top


def simplify(line: Points, error: float) -> Points:
    """Few of its points, making a line that is within `error` of the rest (Douglas-Peucker)."""
    kept = {0, len(line) - 1}
    spans = [(0, len(line) - 1)]
    while spans:
        first, last = spans.pop()
        if last - first > 1:
            between = line[first + 1 : last]
            apart = np.hypot(*(between - nearest_on(line[first], line[last], between)).T)
            if apart.max() > error:
                worst = first + 1 + int(apart.argmax())
                kept.add(worst)
                spans += [(first, worst), (worst, last)]
    return line[sorted(kept)]


def nearest_on(starts: Points, ends: Points, points: Points) -> Points:
    """The point of a straight line that is nearest to a point. Give many of either."""
    chords = ends - starts
    squares = np.maximum((chords**2).sum(axis=-1), 1e-12)
    along = np.clip(((points - starts) * chords).sum(axis=-1) / squares, 0, 1)
    return np.asarray(starts + along[..., np.newaxis] * chords)


def find_runs(mask: Mask) -> list[Run]:
    ys, xs = np.nonzero(np.diff(mask, axis=1, prepend=False, append=False))
    if len(ys) > 2 * _MAX_RUNS:
        raise UserError("too much of it is in the colours of marks: draw the ground in black")
    return list(zip(ys[::2].tolist(), xs[::2].tolist(), xs[1::2].tolist(), strict=True))


def blobs(mask: Mask) -> Iterator[Patch]:
    """Each group, in the smallest box that holds it. Pixels touch at their corners too."""
    for runs in _groups(find_runs(mask)):
        left, top = min(first for _, first, _ in runs), runs[0][0]
        right, bottom = max(end for _, _, end in runs), runs[-1][0] + 1
        pixels = np.zeros((bottom - top, right - left), dtype=bool)
        for y, first, end in runs:
            pixels[y - top, first - left : end - left] = True
        yield pixels, left, top


def _groups(runs: list[Run]) -> list[list[Run]]:
    leaders = list(range(len(runs)))

    def leader(index: int) -> int:
        while leaders[index] != index:
            leaders[index] = leaders[leaders[index]]
            index = leaders[index]
        return index

    above = 0  # the first run that this one, or a later one, could touch
    for index, (y, first, end) in enumerate(runs):
        while (runs[above][0], runs[above][2]) < (y - 1, first):
            above += 1
        other = above
        while runs[other][:2] <= (y - 1, end):
            leaders[leader(other)] = leader(index)
            other += 1

    groups: dict[int, list[Run]] = {}
    for index, run in enumerate(runs):
        groups.setdefault(leader(index), []).append(run)
    return list(groups.values())


def from_above(mask: Mask) -> Mask:
    """Each pixel is the one above it, and the top row is empty."""
    return np.pad(mask, ((1, 0), (0, 0)))[:-1]


def grown(mask: Mask) -> Mask:
    """With a pixel more on every side, so that it is 2 px wider and taller."""
    wide = np.pad(mask, 2)
    wide = wide[:-2] | wide[1:-1] | wide[2:]
    return wide[:, :-2] | wide[:, 1:-1] | wide[:, 2:]
