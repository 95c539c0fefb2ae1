"""What a frame costs in the pinball and the bike, emulated. Run it with `make bench-examples`."""

from pathlib import Path

from frame_table import print_table

from picoslope_tools.build.installation import Extras
from picoslope_tools.device.bench.measure import Replay, measure_own_game
from picoslope_tools.device.bench.running import emulated
from picoslope_tools.script import parse_script

EXAMPLES = Path(__file__).parents[1] / "examples"
SCRIPTS = {"pinball": "LRA*10 .*14 " * 50, "bike.py": "A*700"}


def measure(example: str) -> Replay:
    with emulated(None, Extras.read(None, False, EXAMPLES / example)) as remote:
        return measure_own_game(remote, parse_script(SCRIPTS[example]))


if __name__ == "__main__":
    print_table("Example", SCRIPTS, measure)
