"""The half of step_time.py that runs on the Pico."""

import array
import gc
from time import ticks_diff, ticks_us  # type: ignore[attr-defined]

import micropython

from picoslope.engine import Body, Hills, Level, Tuning


def time_steps(name: str, angles: str, tuning: Tuning, throws: list[tuple[int, ...]]) -> None:
    """Print each step's microseconds. A step that allocates raises MemoryError.

    Each throw is (x, y, vx, vy, ticks), and the buttons are in a file beside the level.
    """
    with open(f"{name}.keys", "rb") as file:
        keys = file.read()
    hills = Hills(1) if name == "endless" else None
    if hills:
        body = Body(hills, tuning, angles)
    else:
        with open(f"{name}.lvl", "rb") as file:
            body = Body(Level(file.read()).terrain, tuning, angles)
    times = array.array("H", bytes(2 * len(keys)))
    tick = 0
    for x, y, vx, vy, ticks in throws:
        body.throw(x, y, vx, vy)
        gc.collect()
        micropython.heap_lock()
        try:
            for _ in range(ticks):
                start = ticks_us()
                body.step(keys[tick])
                times[tick] = ticks_diff(ticks_us(), start)
                tick += 1
                if hills:
                    body.x -= hills.extend(body.x)
        finally:
            micropython.heap_unlock()
    print(*times)
