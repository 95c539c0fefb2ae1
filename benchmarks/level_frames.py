"""What a frame costs in each built-in level, emulated. Run it with `make bench-levels`."""

import argparse
from functools import partial

from frame_table import print_table

from picoslope_tools.device.bench.courses import race
from picoslope_tools.device.bench.measure import Replay, measure_replay
from picoslope_tools.device.bench.running import emulated
from picoslope_tools.sources import built_in_levels


def measure(level: str, gems: bool) -> Replay:
    with emulated(None) as remote:
        return measure_replay(remote, race(level, gems))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", help="their names (default: all)")
    parser.add_argument("--gems", action="store_true", help="play the runs that take every gem")
    options = parser.parse_args()
    if unknown := set(options.levels) - set(built_in_levels()):
        parser.error(f"{min(unknown)} is not a level that `picoslope check` lists")
    levels = options.levels or built_in_levels()
    print_table("Level", levels, partial(measure, gems=options.gems))


if __name__ == "__main__":
    main()
