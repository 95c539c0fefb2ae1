"""Whether the campaign is fast, easy to read, and ever harder. Run it with `make campaign`."""

import statistics
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

from picoslope.game.storage.catalogue import Card, path_of
from picoslope_tools.build.assets import game_data
from picoslope_tools.script import read_proof
from picoslope_tools.solve.judging import Pace, Sight, pace_of, sight_of
from picoslope_tools.solve.tries import Try, finishing_times, try_level
from picoslope_tools.solve.watching import Watch, watch
from picoslope_tools.sources import built_in_levels, worlds


class Figures(NamedTuple):
    paces: list[Pace]  # of both proof runs
    sights: list[Sight]
    watches: list[Watch]
    tries: list[Try]
    bronze: int


def measure(name: str, data: bytes) -> Figures:
    scripts = [read_proof(built_in_levels()[name], gems) or b"" for gems in (False, True)]
    return Figures(
        [pace_of(data, script) for script in scripts],
        [sight_of(data, script) for script in scripts],
        [watch(data, script) for script in scripts],
        try_level(data),
        Card(data).times[-1],
    )


def seeing(levels: list[Figures]) -> dict[str, str]:
    watches = [it for level in levels for it in level.watches]
    ticks = sum(it.ticks for it in watches)
    sights = [it for level in levels for it in level.sights]
    landings = [seen for sight in sights for _, seen in sight.landings]
    hazards = [seen for sight in sights for _, seen in sight.hazards]
    return {
        "Ahead": f"{statistics.median(n for it in watches for n in it.ahead) / 60:.2f} s",
        "Inside": f"{sum(it.inside for it in watches) / ticks:.0%}",
        "Ground": f"{min(it.ground / it.ticks for it in watches):.0%}",
        "Captions": f"{sum(it.captions for it in watches) / ticks:.0%}",
        "Landings seen": f"{sum(landings)} of {len(landings)}",
        "Hazards seen": f"{sum(hazards)} of {len(hazards)}",
    }


def playing(levels: list[Figures]) -> dict[str, str]:
    paces = [it for level in levels for it in level.paces]
    ticks, rolling, fast, gliding = map(sum, zip(*paces, strict=True))
    tries = [(it, level.bronze) for level in levels for it in level.tries]
    finishes = [it.ticks <= bronze for it, bronze in tries if it.ticks]
    slowness = statistics.mean(
        statistics.median(finishing_times(level.tries) or [float("inf")]) / level.paces[0].ticks
        for level in levels
    )
    return {
        "Length": f"{sum(level.paces[0].ticks for level in levels) / 60:.0f} s",
        "Rolling": f"{rolling / ticks:.0%}",
        "Fast": f"{fast / ticks:.0%}",
        "Gliding": f"{gliding / ticks:.0%}",
        "Finishes": f"{len(finishes)} of {len(tries)}",
        "Medals": str(sum(finishes)),
        "Setbacks": str(sum(len(it.deaths) + len(it.stalls) for it, _ in tries)),
        "Time": f"{slowness:.2f}",
    }


def print_table(
    groups: dict[str, list[Figures]], columns: Callable[[list[Figures]], dict[str, str]]
) -> None:
    rows = [{"Levels": title} | columns(levels) for title, levels in groups.items()]
    print()
    for cells in (rows[0].keys(), ["---"] * len(rows[0]), *(row.values() for row in rows)):
        print("| " + " | ".join(cells) + " |")


def main() -> None:
    names = list(built_in_levels())
    figures: dict[str, Figures] = {}
    with ProcessPoolExecutor() as pool:
        found = pool.map(measure, names, [game_data()[path_of(name)] for name in names])
        for name in names:
            figures[name] = next(found)
            print(f"Measured {name}.", flush=True)
    groups = {
        world.title(): [figures[name] for name in levels[:-1]] for world, levels in worlds().items()
    }
    groups["The secret levels"] = [figures[levels[-1]] for levels in worlds().values()]
    groups["All"] = list(figures.values())
    for table in ({name: [it] for name, it in figures.items()}, groups):
        print_table(table, seeing)
        print_table(table, playing)


if __name__ == "__main__":
    main()
