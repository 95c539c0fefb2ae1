"""Times `Body.step` on the emulated Pico, with the heap locked. Run it with `make bench-step`."""

import math
import random
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from picoslope.engine import DOWN, LEFT, RIGHT, A, Level
from picoslope.engine.sensing.disc import RADIUS_PX
from picoslope_sim.emulator.image import ImageError
from picoslope_sim.emulator.pico import EmulatedPico
from picoslope_tools.build.installation import build
from picoslope_tools.device.bench.courses import HILLS
from picoslope_tools.levels.compile.encoding import compile_drawing
from picoslope_tools.levels.drawing import Drawing
from picoslope_tools.levels.loading import compile_level
from picoslope_tools.script import parse_script, read_proof

TOP_SPEED = 8 * 256
HIGH_MS = 2.5  # the target for the 99th percentile, unless a scene has a lower one


class Scene(NamedTuple):
    title: str
    name: str
    level: bytes
    keys: bytes
    throws: list[tuple[int, ...]]
    median_ms: float = math.inf  # the targets
    high_ms: float = HIGH_MS


def scenes() -> Iterator[Scene]:
    chance = random.Random(1)
    hills = compile_level(HILLS)
    run = read_proof(HILLS) or b""
    start: list[tuple[int, ...]] = [(*Level(hills).start, 0, 0, len(run))]
    yield Scene("The recorded run of `hills`", "run", hills, run, start, 0.85, 1.8)

    ys, xs = np.mgrid[:256, :256] + 0.5
    for radius in (40, 20):
        ring = compile_drawing(Drawing("ring", np.hypot(xs - 128, ys - 128) > radius + RADIUS_PX))
        throws: list[tuple[int, ...]] = [
            (128, 127 + radius, TOP_SPEED * way, 0, 50) for way in (1, -1) * 3
        ]
        yield Scene(
            f"Round and round a loop of radius {radius}", "ring", ring, bytes([DOWN]) * 300, throws
        )

    throws = []
    for _ in range(20):
        speed, way = chance.uniform(0, TOP_SPEED), chance.uniform(0, math.pi)
        velocity = round(speed * math.cos(way)), round(speed * math.sin(way))
        throws.append((chance.randrange(100, 1500), 60, *velocity, 50))
    holds = [chance.choice([LEFT, RIGHT, RIGHT | A, DOWN, DOWN, DOWN | A]) for _ in range(50)]
    keys = bytes(button for button in holds for _ in range(20))
    yield Scene("Thrown at `hills`, random buttons", "thrown", hills, keys, throws)

    keys = parse_script("D*50 R*10 " * 8)
    yield Scene(
        "Endless hills",
        "endless",
        b"",
        keys,
        [(20, 100, TOP_SPEED, 0, len(keys))],
    )


def measure(firmware: dict[str, bytes], scene: Scene, angles: str) -> str:
    files = {name: data for name, data in firmware.items() if name != "main.py"}
    files["step_on_pico.py"] = Path(__file__).with_name("step_on_pico.py").read_bytes()
    files |= {f"{scene.name}.lvl": scene.level, f"{scene.name}.keys": scene.keys}
    printed = EmulatedPico(files).execute(
        "from step_on_pico import *\n"
        f"time_steps({scene.name!r}, {angles!r}, Tuning(max_speed={TOP_SPEED}), {scene.throws})"
    )
    times = np.array(printed.split(), dtype=int) / 1000
    median, high, worst = np.percentile(times, (50, 99, 100), method="higher")
    # The scene's own targets are for tile angles, which the game uses.
    targets = (scene.median_ms, scene.high_ms) if angles == "tile" else (math.inf, HIGH_MS)
    figures = " | ".join(
        f"{ms:.2f}" + (f" (over {target})" if ms > target else "")
        for ms, target in zip((median, high, worst), (*targets, math.inf), strict=True)
    )
    return f"| {scene.title} | {angles} | {len(times)} | {figures} |"


def main() -> None:
    print("Milliseconds a step, emulated. No step allocates, or this would stop.\n")
    print(
        "| Scene | Angles | Steps | Median | 99th percentile | Worst |\n|---|---|---|---|---|---|"
    )
    cases = [
        (scene, angles)
        for scene in scenes()
        for angles in ("tile", "probe")
        if scene.level or angles == "probe"
    ]
    with ProcessPoolExecutor() as pool:
        try:
            for line in pool.map(partial(measure, build()), *zip(*cases, strict=True)):
                print(line, flush=True)
        except ImageError as error:
            raise SystemExit(str(error)) from None


if __name__ == "__main__":
    main()
