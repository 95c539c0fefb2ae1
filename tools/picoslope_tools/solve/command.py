"""Plans the searches for each level, runs them side by side, and writes the scripts."""

import ast
import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from picoslope.engine import CHECKPOINT, GEM, GOAL, Level
from picoslope_tools import sources
from picoslope_tools.errors import UserError, do_each
from picoslope_tools.levels.limits import NO_GOAL
from picoslope_tools.levels.loading import Loaded, load_level, require_start
from picoslope_tools.levels.proofs import replay
from picoslope_tools.script import proof_path, read_proof, write_script
from picoslope_tools.solve import explore
from picoslope_tools.solve.survey import deadly_columns, distance_maps

PACE = 6  # ticks: the least between two changes of the buttons
# The hurry and patience of each search, in the order that they are tried.
_FOR_TIME = ((5, 12_000), (8, 25_000))
_ANY_WAY = ((10, 10_000), (6, 25_000))
_HEAP = "heapsize=512M"  # enough that it never collects, after which MicroPython allocates slowly
_NAMES = {GOAL: "goal", GEM: "gem", CHECKPOINT: "checkpoint"}


def solve(names: list[str], pace: int, write: bool, invert: bool) -> None:
    if not PACE <= pace <= 60:
        raise UserError(f"--pace {pace}: give {PACE} to 60 ticks")
    levels = [load_level(name, invert) for name in names or sources.built_in_levels()]
    if not shutil.which("micropython"):
        print("With unix MicroPython on the path, this is five times quicker.", file=sys.stderr)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        jobs = [pool.submit(_solve_one, loaded, pace, write) for loaded in levels]
        do_each([partial(_report, job) for job in jobs], "levels were not solved")


def _report(job: Future[str]) -> None:
    print(job.result(), flush=True)


def _solve_one(loaded: Loaded, pace: int, write: bool) -> str:
    require_start(loaded)
    marks = Level(loaded.data).marks
    goals, gems, checkpoints = (
        [at for at, mark in enumerate(marks) if mark[0] == kind] for kind in (GOAL, GEM, CHECKPOINT)
    )
    if not goals:
        raise loaded.refuse(NO_GOAL)
    search = partial(_search, loaded, pace)
    keep = partial(_keep, loaded, write)
    script = search(-1, goals[:1], _FOR_TIME)
    checkpoints = _in_order(loaded.data, script, checkpoints)
    for checkpoint, following in zip(checkpoints, [*checkpoints[1:], goals[0]], strict=False):
        search(checkpoint, [following])
    if not gems:
        return f"{loaded.path.stem}: {keep(script, False)}"
    for_gems = search(-1, [*_in_order(loaded.data, script, gems), goals[0]])
    script = min(script, for_gems, key=len)  # the search is not perfect
    return f"{loaded.path.stem}: {keep(script, False)}, every gem {keep(for_gems, True)}"


def _keep(loaded: Loaded, write: bool, script: bytes, gems: bool) -> str:
    run = replay(loaded.data, script)
    if not run.ticks or (gems and run.gems_missed):
        raise loaded.refuse("the run that was found does not replay, which is picoslope's fault")
    words = f"{run.ticks / 60:.2f} s"
    path = proof_path(loaded.path, gems)
    if write or read_proof(loaded.path, gems) is None:
        path.write_text(write_script(script), "utf-8")
        return f"{words} (in {path.name})"
    return f"{words} ({path.name} is kept: --replace writes this)"


def _in_order(data: bytes, script: bytes, wanted: list[int]) -> list[int]:
    """These marks, by when the run comes nearest to each."""
    marks, path = Level(data).marks, replay(data, script).path

    def when(mark: int) -> int:
        _, left, top, _, height = marks[mark]
        return min(range(len(path)), key=lambda at: abs(path[at] - complex(left, top + height)))

    return sorted(wanted, key=when)


def _search(
    loaded: Loaded,
    pace: int,
    checkpoint: int,
    route: list[int],
    plan: tuple[tuple[int, int], ...] = _ANY_WAY,
) -> bytes:
    deadly, maps = deadly_columns(loaded.data), distance_maps(loaded.data, route)
    for hurry, most in plan:
        script, missed, foothold = _explore(
            loaded.data, (deadly, pace, hurry), (checkpoint, route, maps, most)
        )
        if script:
            return script
    marks = Level(loaded.data).marks
    origin, aim = (
        f"{_NAMES[marks[at][0]]} at {marks[at][1]},{marks[at][2]}" if at >= 0 else "start"
        for at in (checkpoint, missed)
    )
    raise loaded.refuse(
        f"no way was found from the {origin} to the {aim} without a blind jump "
        f"(it got as far as {foothold}): "
        "make that part easier, or put a sign where it takes off"
    )


def _explore(
    data: bytes, explorer: tuple[Any, ...], search: tuple[Any, ...]
) -> tuple[bytes, int, str]:
    """With these arguments for an Explorer, and for its `search`."""
    if not shutil.which("micropython"):
        return explore.Explorer(Level(data), *explorer).search(*search)
    call = f"Explorer(Level({data!r}), *{explorer}).search(*{search})"
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "program.py"
        program.write_text(f"from {explore.__name__} import *\nprint({call})\n", "utf-8")
        roots = sources.PACKAGE.parent, Path(explore.__file__).parents[2]
        result = subprocess.run(
            ["micropython", "-X", _HEAP, program],
            env={**os.environ, "MICROPYPATH": os.pathsep.join(map(str, roots))},
            capture_output=True,
            text=True,
        )
    if result.returncode:
        reason = (result.stdout + result.stderr).strip().splitlines()[-1:]
        raise UserError(f"micropython failed ({''.join(reason)}): take it off the path")
    found: tuple[bytes, int, str] = ast.literal_eval(result.stdout)
    return found
