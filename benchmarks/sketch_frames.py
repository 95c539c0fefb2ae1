"""What a frame costs in each example sketch's proof run, emulated: `make bench-examples`."""

from pathlib import Path

from frame_table import print_table

from picoslope_tools.build.installation import LEVELS, Extras
from picoslope_tools.device.bench.courses import Course
from picoslope_tools.device.bench.measure import Replay, measure_replay
from picoslope_tools.device.bench.running import emulated
from picoslope_tools.levels.loading import compile_level
from picoslope_tools.script import read_proof

SKETCHES = Path(__file__).parent.parent / "examples" / "sketches"


def measure(name: str) -> Replay:
    path = SKETCHES / f"{name}.sketch"
    with emulated(None, Extras({f"{LEVELS}/{name}.lvl": compile_level(path)})) as remote:
        return measure_replay(remote, Course(f"own/{name}", read_proof(path) or b"", {}))


if __name__ == "__main__":
    print_table("Sketch", [path.stem for path in sorted(SKETCHES.glob("*.sketch"))], measure)
