"""A sketch's pixels, angles and things, against geometry and against play."""

import itertools
import math
import re

import numpy as np
import pytest
from hypothesis import given

from picoslope.engine import GOAL, START, Level
from picoslope.engine.terrain import things, tiles
from picoslope.engine.terrain.base import LAYER_0, NO_ANGLE
from picoslope.game.rules.attempt import Attempt
from picoslope.game.storage.catalogue import Card
from picoslope_sim.encoding.work import finish
from picoslope_sim.sketch.compiler import compile_sketch
from picoslope_sim.sketch.model import SketchError
from picoslope_sim.sketch.text import read_sketch
from picoslope_sim.sketch.weight import ROOM, ram_guess
from picoslope_tools.levels.check import heap
from picoslope_tools.levels.planes import ledge_tops, terrain_pixels
from picoslope_tools.levels.trials import replay
from picoslope_tools.script import parse_script
from support.sketches import FLAT, ONE_OF_EACH, level_of, seeded, sketches, text_of


def pixels(*lines, plane=LAYER_0):
    return terrain_pixels(Level(level_of(*lines)).terrain, plane).astype(bool)


def centres(mask):
    return np.mgrid[: mask.shape[0], : mask.shape[1]][::-1] + 0.5


def assert_is_shape(mask, depth):
    """`depth` is how far inside the shape each pixel's centre is. Only near ties may differ."""
    assert (depth > 0).any()
    assert np.abs(depth[mask != (depth > 0)]).max(initial=0) < 0.1


def distance(xs, ys, start, end):
    along = np.subtract(end, start)
    t = np.clip(((xs - start[0]) * along[0] + (ys - start[1]) * along[1]) / (along @ along), 0, 1)
    return np.hypot(xs - start[0] - t * along[0], ys - start[1] - t * along[1])


def test_a_hill_of_three_points_is_a_parabola_that_is_filled_below():
    solid = pixels("hill 0,20 150,170 300,20", "start 150,0")
    xs, ys = centres(solid)
    assert_is_shape(solid, ys - (95 - (xs - 150) ** 2 / 300))


def test_the_tiles_of_a_hill_have_its_slope():
    terrain = Level(level_of("hill 0,20 150,170 300,20", "start 150,0")).terrain
    for x in range(12, 288, 8):
        angle = terrain.tile_angle(LAYER_0, x, round(95 - (x + 0.5 - 150) ** 2 / 300))
        assert angle * 360 / 4096 == pytest.approx(
            math.degrees(math.atan((x - 150) / 150)), abs=0.6
        )


@pytest.mark.parametrize("other", ["hill 100,90 200,90", "erase 100,101 2", "line 90,95 110,95"])
def test_a_tile_with_a_second_surface_has_no_angle(other):
    terrain = Level(level_of(*FLAT, other)).terrain
    assert [terrain.tile_angle(LAYER_0, x, 100) for x in (60, 98)] == [0, NO_ANGLE]


@pytest.mark.parametrize("end", [(200, 40), (190, 75), (101, 90), (100, 10), (30, 13)])
def test_a_line_is_3_px_thick_with_round_ends(end):
    solid = pixels(*FLAT, "line 100,40 {},{}".format(*end))[:99]
    assert_is_shape(solid, 1.5 - distance(*centres(solid), (100, 40), end))


def test_the_eraser_takes_only_what_was_drawn_before_it():
    solid = pixels(*FLAT, "line 90,80 200,80", "erase 100,60 160,130 9", "line 90,70 200,70")
    xs, ys = centres(solid)
    before = np.maximum(ys - 100, 1.5 - distance(xs, ys, (90, 80), (200, 80)))
    kept = np.minimum(before, distance(xs, ys, (100, 60), (160, 130)) - 9)
    assert_is_shape(solid, np.maximum(kept, 1.5 - distance(xs, ys, (90, 70), (200, 70))))


def test_a_hill_or_a_pit_takes_the_place_of_hills_but_not_of_lines():
    solid = pixels(*FLAT, "line 90,50 250,50", "hill 100,120 150,120", "pit 200,0 220,0")
    assert solid[60:].argmax(axis=0)[[99, 100, 149, 150]].tolist() == [40, 60, 60, 40]
    assert np.flatnonzero(~solid[-1]).tolist() == list(range(200, 220))
    assert solid[50, 90:250].all()


@pytest.mark.parametrize(
    ("material", "plane", "is_solid"),
    [
        ("spring", tiles.SPRINGS, True),
        ("boost", tiles.BOOSTS, True),
        ("ice", tiles.ICY, True),
        ("thorns", tiles.HAZARDS, False),
    ],
)
@pytest.mark.parametrize("stroke", ["hill {} 100,100 140,100", "paint {} 106,100 134,100 6"])
def test_ground_is_of_its_material_only_where_it_was_drawn(stroke, material, plane, is_solid):
    lines = *FLAT, stroke.format(material)
    assert np.flatnonzero(pixels(*lines, plane=plane)[100]).tolist() == list(range(100, 140))
    assert pixels(*lines)[100, 120] == is_solid


def test_a_one_way_line_is_a_ledge_and_makes_no_hole_in_a_hill():
    terrain = Level(
        level_of(*FLAT, "line one_way 100,80 140,80", "line one_way 200,90 220,120")
    ).terrain
    assert {(x, 78) for x in range(101, 139)} <= ledge_tops(terrain)
    assert np.array_equal(terrain_pixels(terrain, LAYER_0)[:140], pixels(*FLAT))


@pytest.mark.parametrize("size", [14, 31, 64])
@pytest.mark.parametrize(("start", "goal", "keys"), [(80, 420, "R*400"), (420, 80, "L*70 LD*300")])
def test_a_boost_loop_carries_anyone_round_either_way(size, start, goal, keys):
    lines = "hill 0,200 500,200", f"loop boost 250,200 {size}", f"start {start},9", f"goal {goal},9"
    run = replay(level_of(*lines), parse_script(keys))
    assert run.ticks
    assert min(place.imag for place in run.path) == pytest.approx(200 - 2 * size + 4, abs=1.5)


@pytest.mark.parametrize(("top", "gets_round"), [(120, True), (175, False)])
def test_a_plain_loop_takes_a_drop_of_two_and_a_half_radii(top, gets_round):
    hill = f"hill 0,{top} 20,{top} 120,200 180,200 400,200"
    level = level_of(hill, "loop 220,200 20", "start 30,9", "goal 380,9")
    assert bool(replay(level, parse_script("R*5 D*300")).ticks) == gets_round


def test_marks_stand_on_ground_that_was_drawn_over_them_or_dug_from_under_them():
    marks = Level(level_of(*FLAT, "hill 0,60 50,60", "hill 250,130 300,130")).marks
    assert marks == [(START, 20, 59, 1, 1), (GOAL, 280, 129, 1, 1)]


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (FLAT[::2], "it has no start"),
        ((*FLAT, "pit 0,0 40,0"), "the start at 20,100 has no ground under it"),
        ((*FLAT, "paint thorns 20,100 6"), "the start at 20,106 is in thorns"),
        ((*FLAT, "line 0,95 50,95"), "no room to stand"),
        ((*FLAT, "checkpoint 400,100"), "the checkpoint at 400,100 has no ground"),
    ],
)
def test_a_body_must_have_somewhere_to_be_put(lines, words):
    with pytest.raises(SketchError, match=words):
        level_of(*lines)


def test_a_lift_carries_a_body_to_its_other_end():
    attempt = Attempt(Level(level_of(*FLAT, "lift 50,100 50,52")))
    heights = []
    for buttons in parse_script("R*28 .*120"):
        attempt.step(buttons)
        heights.append(attempt.body.y / 256)
    assert min(heights) == pytest.approx(52 - 4, abs=0.5)


def test_a_see_saw_tips_until_its_end_meets_the_ground():
    (plank,) = Level(level_of(*FLAT, "hill 150,140 300,140", "seesaw 150,92 40")).things
    degrees = [it * 360 / 4096 for it in plank.numbers]
    assert degrees == pytest.approx([math.degrees(math.asin(8 / 40)), 20], abs=0.4)


def test_a_creature_turns_short_of_a_wall_and_a_pit_and_flies_over_nothing():
    lines = "hill 60,80 100,80", "pit 170,0 260,0", "creature 140,50 99", "creature 215,50 20"
    walker, flier = Level(level_of(*FLAT, *lines)).things
    lefts = [walker.left + x for _, x, _ in walker.path()]
    assert (min(lefts), max(lefts) + 8) == pytest.approx((100, 170), abs=1)
    assert (walker.top, walker.flags, flier.top, flier.flags) == (92, 0, 42, things.FLIES)


def test_a_boulder_in_the_ground_is_lifted_out():
    (boulder,) = Level(level_of(*FLAT, "boulder 150,120")).things
    assert 98 <= boulder.top + boulder.height <= 100


@seeded(40)
@given(sketches())
def test_any_sketch_compiles_to_a_level_that_plays_or_says_what_is_wrong(sketch):
    try:
        level = Level(finish(compile_sketch(sketch)))
    except SketchError as error:
        assert re.search("no ground under it|no room|in thorns", str(error))
        return
    attempt = Attempt(level)
    for buttons in parse_script("R*20"):
        attempt.step(buttons)
    assert (level.name, level.look, attempt.time) == (sketch.name, sketch.look, 20)


def test_a_sketch_in_format_1_keeps_its_fingerprint_under_any_name_and_look():
    """Or its records, and the runs in its links, would be lost."""
    text = ONE_OF_EACH.read_text("utf-8")
    for given_text in (text, text.replace("One of", "Two of").replace("snow", "sky")):
        assert Card(finish(compile_sketch(read_sketch(given_text)))).fingerprint == "9162e998"


def test_the_editors_guess_at_ram_is_near_what_check_finds():
    each = ["lift 50,80 50,40", "seesaw 99,80 20", "wheel 150,50 20", "creature 200,9 9"]
    each += ["boulder 250,9", "line one_way 9,50 99,50"]
    mixes = [it for count in (1, 3, 5, 6) for it in itertools.combinations(each, count)]
    for lines in [*mixes, each[4:5] * 12, each[:1] + each[4:5] * 6]:
        guess = ram_guess(read_sketch(text_of(*FLAT, *lines)))
        assert guess == pytest.approx(heap.ram_bytes(level_of(*FLAT, *lines)), abs=1500), lines
    assert ROOM == pytest.approx(heap.room_in(heap.LARGEST_PICO_HEAP), abs=200)
