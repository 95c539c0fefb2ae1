"""Runs the benchmark's programs on a Pico, real or emulated, and gathers their figures."""

import ast
import base64
import sys
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from picoslope.board.wiring import NO_PIN, Wiring
from picoslope_tools import on_pico
from picoslope_tools.bench.courses import Course
from picoslope_tools.device.remote import Remote, RemoteError

_TICK_US = 1e6 / 60
_PIECE = 3072
_BASELINE_EVERY = 20  # ticks
_TICKS_A_PRESS = 20
_SECONDS = 120  # the most that any one program may take

Table = NDArray[np.int64]


@dataclass
class Replay:
    stages: Table  # microseconds: a row a frame, of input, physics, draw and present
    bus_bytes: Table  # of the frames that were sent
    ticks: int
    in_slot: int  # frames
    seconds: float
    allocated: int
    finished: bool
    free_heap: int
    level_size: int


@dataclass
class Usual:
    title_ms: int
    replay: Replay
    presses_us: Table  # empty if the board has no button that tucks
    baseline: Table  # as `stages`
    baseline_is_the_same_scene: bool


@dataclass
class Longer:
    replay: Replay
    runs_locked: bool  # whether it also gets to its end under heap_lock


def measure_usual(remote: Remote, wiring: Wiring, course: Course) -> Usual:
    _say("From power-on to the title")
    remote.reset_and_return((b"picoslope: started", b"picoslope: no display"), 3)
    remote.run("from picoslope.board.pico import first_picture_ms")
    title_ms = remote.value("first_picture_ms")

    _say("The recorded run")
    replay = _replay(remote, course.level, course.keys)

    presses = []
    if pins := [pin for pin in (wiring.down, wiring.b) if pin != NO_PIN]:
        _say("Presses")
        remote.run(on_pico.source("presses"))
        count = len(course.keys) // _TICKS_A_PRESS + 1
        presses = remote.value(f"time_presses(level, keys, {pins[0]}, {count})", _SECONDS)

    _say("The baseline")
    remote.run(on_pico.source("baseline"))
    rows = np.array(remote.value(f"baseline(level, keys, {_BASELINE_EVERY})", _SECONDS))
    return Usual(title_ms, replay, np.array(presses), rows[:, :4], bool(rows[:, 4].all()))


def measure_longer(remote: Remote, course: Course) -> Longer:
    _say("The recorded run, in a longer level")
    replay = _replay(remote, course.longer, course.keys)
    # Apart, because calls are quicker with the heap locked, and the game does not lock it.
    _say("The same under heap_lock")
    try:
        remote.run("meter(level, keys, True)", _SECONDS)
    except RemoteError as error:
        if not error.reason.startswith("MemoryError"):
            raise
        return Longer(replay, False)
    return Longer(replay, True)


def _say(step: str) -> None:
    print(f"{step}...", file=sys.stderr, flush=True)


def _replay(remote: Remote, level: bytes, keys: bytes) -> Replay:
    remote.interrupt()  # so that nothing from before is left in the heap
    remote.run(on_pico.source("stage"))
    for name, data in (("level", level), ("keys", keys)):
        remote.run(f"gc.collect(); {name} = bytearray({len(data)})")
        for at in range(0, len(data), _PIECE):
            remote.run(f"fill({name}, {at}, {base64.b64encode(data[at : at + _PIECE])!r})")
    free_heap = remote.value("free_heap(level)")

    remote.run(on_pico.source("meter"))
    *lines, last = remote.run("print(meter(level, keys, False))", _SECONDS).splitlines()
    totals = ast.literal_eval(last)
    table = np.array([line.split() for line in lines if line[:1].isdigit()], dtype=np.int64)
    stages, sent, fates = table[:, :4], table[:, 4], table[:, 5]
    return Replay(
        stages=stages,
        bus_bytes=sent[fates < 2],
        ticks=len(keys),
        in_slot=int(((fates == 0) & (stages.sum(axis=1) <= _TICK_US)).sum()),
        seconds=totals["us"] / 1e6,
        allocated=totals["allocated"],
        finished=totals["finished"],
        free_heap=free_heap,
        level_size=len(level),
    )
