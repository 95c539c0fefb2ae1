"""What a frame costs in the pinball and the bike, emulated. Run it with `make bench-examples`."""

from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from picoslope_tools.build.assets import game_data
from picoslope_tools.build.installation import Extras
from picoslope_tools.device.bench.measure import measure_own_game
from picoslope_tools.device.bench.report import spread
from picoslope_tools.device.bench.running import emulated
from picoslope_tools.script import parse_script

EXAMPLES = Path(__file__).parents[1] / "examples"
SCRIPTS = {"pinball": "LRA*10 .*14 " * 50, "bike.py": "A*700"}
HEADING = """\
| Example | CPU: median, ms | 99th percentile | Worst | In its slot | Allocated, bytes |
|---|---|---|---|---|---|"""


def row(example: str) -> str:
    with emulated(None, Extras.read(None, False, EXAMPLES / example)) as remote:
        replay = measure_own_game(remote, parse_script(SCRIPTS[example]))
    times = spread(replay.stages.sum(axis=1)) / 1000
    cells = (example, *(f"{it:.2f}" for it in times), f"{replay.in_slot / replay.ticks:.1%}")
    return f"| {' | '.join(cells)} | {replay.allocated} |"


def main() -> None:
    game_data()  # once, and not in every process
    print(HEADING)
    with ProcessPoolExecutor() as pool:
        for line in pool.map(row, SCRIPTS):
            print(line, flush=True)


if __name__ == "__main__":
    main()
