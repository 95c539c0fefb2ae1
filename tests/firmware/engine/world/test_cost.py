"""What keeps a world's tick cheap. A call takes a Pico about 13 µs, so calls stand in for time."""

import ast
import sys

import numpy as np

from picoslope.engine import Body, Level, World
from picoslope_tools.device.bench.yard import YARD, compile_yard
from picoslope_tools.script import read_proof
from picoslope_tools.sources import PACKAGE
from support.stage import FLOOR, Stage
from support.tiled_maps import shape


def calls_in_each_tick(world, keys):
    counts = []

    def count(frame, event, _):
        # Viper's casts are no calls on a Pico.
        counts[-1] += event == "call" and not frame.f_code.co_name.startswith("ptr")

    before = sys.getprofile()
    for buttons in keys:
        counts.append(0)
        sys.setprofile(count)
        try:
            world.step(buttons)
        finally:
            sys.setprofile(before)
    return np.array(counts)


def in_the_yard(*sizes):
    level = Level(compile_yard(*sizes))
    world = World(level)
    world.add(Body(level.terrain)).body.place(*level.start)
    return calls_in_each_tick(world, read_proof(YARD))


def test_the_calls_in_a_tick_of_the_yard_do_not_creep_up():
    calls = np.sort(in_the_yard())
    assert 50 < np.median(calls) <= 150
    assert calls[-len(calls) // 20 :].mean() <= 320


def test_things_that_sleep_add_no_calls():
    assert np.median(in_the_yard(9, 9) - in_the_yard(9, 0)) == 0


def test_a_boulder_at_rest_takes_no_steps(tmp_path):
    def median_with(count):
        boulders = [shape("boulder", (60 + 20 * at, 144), "<point/>") for at in range(count)]
        stage = Stage(tmp_path, FLOOR, *boulders)
        stage.body.place(20, 140)
        return np.median(calls_in_each_tick(stage.world, bytes(60)))

    assert median_with(2) - median_with(1) <= 10  # a step makes over 20


def test_the_world_reads_no_private_field_but_its_own():
    paths = list((PACKAGE / "engine" / "world").rglob("*.py"))
    assert len(paths) > 20
    for path in paths:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Attribute) and node.attr[0] == "_" != node.attr[1]:
                assert ast.unparse(node.value) == "self", f"{path.name}: {ast.unparse(node)}"
