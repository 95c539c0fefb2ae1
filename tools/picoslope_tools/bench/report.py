"""Sets the benchmark's figures out, beside their targets."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from picoslope_tools.bench.courses import LEVEL, TIMES
from picoslope_tools.bench.measure import Longer, Replay, Table, Usual

_STAGES = ("Input", "Physics", "Draw", "Present")
_SAME_COST = 1.05  # the longer level has other pebbles on its ground


class Target(NamedTuple):
    what: str
    figure: str
    target: str = ""
    met: bool = True


def targets(figures: Usual, longer: Longer, bus_is_the_limit: bool) -> Iterator[Target]:
    """On a quick bus the baseline nears 60 frames a second too, so no ratio is asked for."""
    usual = figures.replay
    share = usual.in_slot / usual.ticks
    figure = f"{100 * share:.1f}% ({usual.in_slot} of {usual.ticks})"
    yield Target("Frames on the panel in their slot", figure, "at least 99%", share >= 0.99)

    cpu = _spread(usual.stages.sum(axis=1)) / 1000
    yield Target("CPU a frame, 99th percentile", f"{cpu[1]:.2f} ms", "at most 8 ms", cpu[1] <= 8)

    ours = len(usual.bus_bytes) / usual.seconds
    theirs = 1e6 / figures.baseline.sum(axis=1).mean()
    yield Target("Frames a second that reach the panel", f"{ours:.1f}")
    yield Target("The baseline's frames a second", f"{theirs:.1f}")
    ratio = Target("Ours over the baseline's", f"{ours / theirs:.2f}")
    yield ratio._replace(target="at least 2", met=ours >= 2 * theirs) if bus_is_the_limit else ratio
    if not figures.baseline_is_the_same_scene:
        yield Target("The baseline's picture", "differs from ours", "the same", False)

    if len(figures.presses_us):
        delay = float(_spread(figures.presses_us)[0]) / 1000
        yield Target("Press to panel, median", f"{delay:.1f} ms", "at most 35 ms", delay <= 35)
    else:
        yield Target("Press to panel, median", "not measured: no press of Down or B was seen")

    allocated = usual.allocated + longer.replay.allocated
    locked = longer.runs_locked
    figure = f"{allocated} bytes, and it {'runs' if locked else 'fails'} under heap_lock"
    yield Target("Allocated in play", figure, "nothing", locked and not allocated)

    free = usual.free_heap / 1024
    yield Target("Free heap in play", f"{free:.1f} KB", "at least 100 KB", free >= 100)

    title = figures.title_ms / 1000
    yield Target("Power-on to the title", f"{title:.2f} s", "at most 1.5 s", 0 < title <= 1.5)

    growth = _mean_cpu(longer.replay) / _mean_cpu(usual)
    what = f"Mean CPU at {TIMES} times the length, over the usual"
    yield Target(what, f"{growth:.2f}", f"at most {_SAME_COST}", growth <= _SAME_COST)


def report(figures: Usual, others: Longer, rows: list[Target]) -> str:
    usual, longer = figures.replay, others.replay
    lines = [
        f"The recorded run of `{LEVEL}`: {usual.ticks} ticks"
        + (", to the goal." if usual.finished and longer.finished else ", short of the goal."),
        "",
        "| Each frame | Median | 99th percentile | Worst |",
        "|---|---|---|---|",
        *(_times(name, usual.stages[:, at]) for at, name in enumerate(_STAGES)),
        _times("All CPU", usual.stages.sum(axis=1)),
        "| Bus, bytes | {:.0f} | {:.0f} | {:.0f} |".format(*_spread(usual.bus_bytes)),
        _times(f"All CPU at {TIMES} times the length", longer.stages.sum(axis=1)),
        _times("Baseline: draw", figures.baseline[:, 2]),
        _times("Baseline: present", figures.baseline[:, 3]),
        _times(f"Baseline: all, of {len(figures.baseline)} frames", figures.baseline.sum(axis=1)),
    ]
    if len(figures.presses_us):
        lines.append(_times(f"Press to panel, of {len(figures.presses_us)}", figures.presses_us))
    lines += ["", "| Measure | Figure | Target |", "|---|---|---|"]
    lines += [
        f"| {row.what} | {row.figure} | {row.target}{'' if row.met else ': MISSED'} |"
        for row in rows
    ]
    lines += [
        "",
        f"The level is {usual.level_size / 1024:.1f} KB. At {TIMES} times the length it is "
        f"{longer.level_size / 1024:.1f} KB, with {longer.free_heap / 1024:.1f} KB of heap free "
        f"and {longer.in_slot} frames in their slot.",
    ]
    return "\n".join(lines)


def _spread(values: Table) -> NDArray[np.float64]:
    return np.percentile(values, (50, 99, 100), method="higher").astype(np.float64)


def _times(name: str, microseconds: Table) -> str:
    return "| {}, ms | {:.2f} | {:.2f} | {:.2f} |".format(name, *_spread(microseconds) / 1000)


def _mean_cpu(replay: Replay) -> float:
    return float(replay.stages.sum() / len(replay.stages))
