"""A level goes one way: it is read, compiled and checked."""

import copy

import pytest

from picoslope.engine import Level
from picoslope_tools.levels.compile import compiler, encoding
from picoslope_tools.levels.loading import load_level
from picoslope_tools.levels.read.formats import read_drawing
from support.imports import import_graph
from support.paths import FIXTURES, ROOT
from support.tiled_maps import shape, write_map

STAGES = ("read", "compile", "check")
FLOOR = shape("ground", (0, 100, 200, 20))


def test_no_stage_imports_a_later_one():
    def stages(names):
        return [STAGES.index(it) for name in names for it in name.split(".")[2:3] if it in STAGES]

    graph = import_graph(ROOT / "tools/picoslope_tools")
    steps = {(a, b) for it, wanted in graph.items() for a in stages([it]) for b in stages(wanted)}
    assert {(0, 0), (1, 1), (2, 2)} <= steps
    assert [step for step in steps if step[1] > step[0]] == []


@pytest.mark.parametrize("is_artwork", [False, True])
def test_choosing_a_start_compiles_the_ground_once_and_leaves_the_drawing_alone(
    tmp_path, monkeypatch, is_artwork
):
    path = FIXTURES / "cases/one-bit-a.tmx" if is_artwork else write_map(tmp_path, FLOOR)
    drawing, calls, real = read_drawing(path), [], encoding.masks_of
    before = copy.deepcopy((drawing.marks, drawing.notes, drawing.choices))
    monkeypatch.setattr(encoding, "masks_of", lambda it: calls.append(it) or real(it))
    data, _ = compiler.compile_for_play(drawing, path)
    assert len(Level(data).marks) == len(drawing.marks) + 1
    assert (len(calls), (drawing.marks, drawing.notes, drawing.choices)) == (1, before)


def test_a_refusal_cites_what_was_left_out_and_not_a_name_that_sounds_like_it(tmp_path):
    box = (10, 10, 8, 8)
    named = load_level(write_map(tmp_path, FLOOR, shape("hidden treasure chest", box)))
    assert any("hidden" in note for note in named.notes)
    assert "Also" not in str(named.refuse("no"))
    hidden = load_level(write_map(tmp_path, FLOOR, shape("start", box, attributes='visible="0"')))
    assert str(hidden.refuse("no")).endswith("is hidden, so it is left out")
