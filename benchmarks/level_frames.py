"""What a frame costs in each built-in level, emulated. Run it with `make bench-levels`."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from picoslope_tools.build.assets import game_data
from picoslope_tools.device.bench.courses import race
from picoslope_tools.device.bench.measure import measure_replay
from picoslope_tools.device.bench.report import spread
from picoslope_tools.device.bench.running import emulated
from picoslope_tools.sources import built_in_levels

HEADING = """\
| Level | CPU: median, ms | 99th percentile | Worst | In its slot | Allocated, bytes |
|---|---|---|---|---|---|"""


def row(level: str, gems: bool) -> str:
    with emulated(None) as remote:
        replay = measure_replay(remote, race(level, gems))
    times = spread(replay.stages.sum(axis=1)) / 1000
    cells = (level, *(f"{it:.2f}" for it in times), f"{replay.in_slot / replay.ticks:.1%}")
    return f"| {' | '.join(cells)} | {replay.allocated} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", help="their names (default: all)")
    parser.add_argument("--gems", action="store_true", help="play the runs that take every gem")
    options = parser.parse_args()
    if unknown := set(options.levels) - set(built_in_levels()):
        parser.error(f"{min(unknown)} is not a level that `picoslope check` lists")
    game_data()  # once, and not in every process
    print(HEADING)
    with ProcessPoolExecutor() as pool:
        for line in pool.map(partial(row, gems=options.gems), options.levels or built_in_levels()):
            print(line, flush=True)


if __name__ == "__main__":
    main()
