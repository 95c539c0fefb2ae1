"""Whether the campaign is about speed, fair, and ever harder. Run it with `make campaign`."""

import os
import statistics
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from picoslope.game.storage.catalogue import Card, path_of
from picoslope_tools.build.assets import game_data
from picoslope_tools.script import read_proof
from picoslope_tools.solve.judging import Pace, Sight, pace_of, sight_of
from picoslope_tools.solve.tries import Try, finishing_times, try_level
from picoslope_tools.sources import built_in_levels, worlds

HEADING = """\
| Levels | Rolling | Fast | Landings seen | Hazards seen | Finishes | Medals | Setbacks | Time |
|---|---|---|---|---|---|---|---|---|"""


class Figures(NamedTuple):
    paces: list[Pace]  # of both proof runs
    sights: list[Sight]
    tries: list[Try]
    bronze: int


def measure(name: str) -> Figures:
    data = game_data()[path_of(name)]
    scripts = [read_proof(built_in_levels()[name], gems) or b"" for gems in (False, True)]
    return Figures(
        [pace_of(data, script) for script in scripts],
        [sight_of(data, script) for script in scripts],
        try_level(data),
        Card(data).times[2],
    )


def row(title: str, levels: list[Figures]) -> str:
    paces = [it for level in levels for it in level.paces]
    ticks, rolling, fast = map(sum, zip(*paces, strict=True))
    sights = [it for level in levels for it in level.sights]
    landings = [seen for sight in sights for _, seen in sight.landings]
    hazards = [seen for sight in sights for _, seen in sight.hazards]
    tries = [(it, level.bronze) for level in levels for it in level.tries]
    finishes = [it.ticks <= bronze for it, bronze in tries if it.ticks]
    setbacks = sum(len(it.deaths) + len(it.stalls) for it, _ in tries)
    slowness = statistics.mean(
        statistics.median(finishing_times(level.tries) or [float("inf")]) / level.paces[0].ticks
        for level in levels
    )
    cells = (
        title,
        f"{rolling / ticks:.0%}",
        f"{fast / ticks:.0%}",
        f"{sum(landings)} of {len(landings)}",
        f"{sum(hazards)} of {len(hazards)}",
        f"{len(finishes)} of {len(tries)}",
        str(sum(finishes)),
        str(setbacks),
        f"{slowness:.2f}",
    )
    return "| " + " | ".join(cells) + " |"


def main() -> None:
    names = list(built_in_levels())
    game_data()  # once, and not in every thread
    figures = {}
    print(HEADING)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for name, found in zip(names, pool.map(measure, names), strict=True):
            figures[name] = found
            print(row(name, [found]), flush=True)
    print("\n" + HEADING)
    for world, levels in worlds().items():
        print(row(world.title(), [figures[name] for name in levels[:-1]]))
    print(row("The secret levels", [figures[levels[-1]] for levels in worlds().values()]))
    print(row("All", list(figures.values())))


if __name__ == "__main__":
    main()
