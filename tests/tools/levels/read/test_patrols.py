"""Where a creature walks, which is worked out when its level is compiled."""

import cProfile
import io
import math
import random

import numpy as np
import pytest

from picoslope.engine.terrain.thing_checks import read_things
from picoslope.engine.terrain.things import FLIES
from picoslope_tools.errors import UserError
from picoslope_tools.levels.read.formats import read_drawing
from support.tiled_maps import line, positions, shape, things_of, write_map

FLOOR = shape("ground", (0, 120, 320, 40))


def creature(x=100, **properties):
    return shape("creature", (x, 20), "<point/>", **properties)


def ramp(degrees, rise=40):
    run = rise / math.tan(math.radians(degrees))
    corners = [(0, 0), (run, -rise), (120, -rise), (120, 0)]
    return shape("ground", (200, 120), line(corners, "polygon"))


def stairs(step):
    return "".join(
        shape("ground", (200 + at, 120 - step - at, 120, step)) for at in range(0, 24, step)
    )


@pytest.mark.parametrize(
    ("obstacle", "limit"),
    [
        ("", 320),
        (shape("air", (200, 120, 6, 40)), 200),
        (shape("air", (200, 120, 60, 3)), 200),
        (shape("ground", (200, 117, 4, 3)), 200),
        (shape("ground", (200, 118, 4, 2)), 320),
        (shape("ground", (200, 90, 30, 23)), 200),
        (shape("ground", (200, 90, 30, 22)), 320),
        (shape("hazard", (200, 117, 9, 3)), 200),
        (shape("hazard", (200, 120, 9, 3)), 200),
        (shape("breakable", (200, 90, 8, 30)), 200),
        (shape("seesaw", (200, 114, 40, 3)), 200),
        (shape("air", (200, 120, 30, 40)) + shape("crumbling", (200, 120, 30, 4)), 200),
        (shape("air", (200, 120, 30, 40)) + shape("one_way", (200, 120, 30, 4)), 320),
        (shape("one_way", (200, 114, 30, 4)), 320),
        (ramp(30), 320),
        (ramp(45), 320),
        (stairs(2), 320),
        (stairs(3), 200),
    ],
)
def test_a_creature_walks_until_its_front_meets_an_obstacle(tmp_path, obstacle, limit):
    walker = things_of(write_map(tmp_path, FLOOR, creature(), obstacle))[0]
    lefts = positions(walker).real
    assert (lefts.min(), lefts.max() + 8) == (0, limit)


@pytest.mark.parametrize("degrees", [52, 60, 75])
def test_a_creature_turns_at_the_foot_of_a_steep_face(tmp_path, degrees):
    (walker,) = things_of(write_map(tmp_path, FLOOR, creature(), ramp(degrees)))
    feet = positions(walker) + 4 + 8j
    assert 200 - 4 <= feet.real.max() <= 200
    assert feet.imag.min() >= 120 - 1


@pytest.mark.parametrize(("facing", "way"), [("left", -1), ("Right", 1)])
def test_range_speed_and_facing_are_obeyed(tmp_path, facing, way):
    objects = FLOOR, creature(range=30, speed=128, facing=facing)
    (walker,) = things_of(write_map(tmp_path, *objects))
    expected = np.interp(np.arange(241), [0, 60, 180, 240], [0, 30 * way, -30 * way, 0])
    assert np.allclose(positions(walker), 96 + 112j + expected)


@pytest.mark.parametrize(("start", "way"), [(10, -1), (300, 1)])
def test_a_creature_sets_off_towards_the_start(tmp_path, start, way):
    objects = FLOOR, creature(), shape("start", (start, 99), "<point/>")
    places = positions(things_of(write_map(tmp_path, *objects))[0]).real
    assert np.sign(places[1] - places[0]) == way


def test_a_creature_drawn_over_a_ledge_is_moved_onto_it(tmp_path):
    (walker,) = things_of(write_map(tmp_path, shape("one_way", (40, 60, 62, 3)), creature()))
    assert (walker.left, walker.top, positions(walker).real.min()) == (94, 52, 40)


def test_a_creature_with_somewhere_to_go_flies_there(tmp_path):
    bat = shape("creature", (50, 20, 12, 6), "", 'name="Fledermäuschen"', dy=30, period=80)
    (flier,) = things_of(write_map(tmp_path, bat))
    assert (flier.flags, flier.name, flier.width, flier.height) == (FLIES, "Fledermäuschen", 12, 6)
    assert positions(flier)[40] == 50 + 50j


@pytest.mark.parametrize("seed", range(12))
def test_on_hills_it_keeps_to_the_surface_at_an_even_speed_and_mirrors(tmp_path, seed):
    chance = random.Random(seed)
    hills = [(x, 100 + chance.uniform(-12, 12)) for x in range(0, 321, 40)]
    left, width = chance.randrange(40, 260), chance.randrange(5, 14)
    walks = []
    for facing, x, points in (
        ("left", 320 - left - width, [(320 - x, y) for x, y in hills]),
        ("right", left, hills),
    ):
        ground = shape("ground", (0, 0), line(points), smooth=True, fill=True)
        path = write_map(tmp_path, ground, shape("creature", (x, 9, width, 8), facing=facing))
        (walker,) = things_of(path)
        walks.append(positions(walker) + width / 2 + 8j)
    mirrored, feet = walks
    assert np.allclose(320 - mirrored.conjugate(), feet)
    assert np.ptp(feet.real) == 320 - width

    xs = np.arange(0, 320, 0.125)
    surface = xs + 1j * read_drawing(path).ground.argmax(axis=0)[xs.astype(int)]
    assert max(abs(surface - foot).min() for foot in feet[::5]) <= 1
    walked = np.cumsum(abs(np.diff(feet)))
    # Rounding costs up to a tick each way, and half of one at the first stop and at any other.
    assert walked / (96 / 256) == pytest.approx(np.arange(1, len(feet)), abs=3)
    assert len(list(walker.path())) < 60


def crowd(folder, ground):
    """255 creatures, on ground that is 4,096 px long."""
    path = write_map(folder, ground, *(creature(20 + 15 * at) for at in range(255)))
    path.write_text(path.read_text().replace('width="40"', 'width="512"', 1))
    return path


def test_a_crowd_of_creatures_takes_no_call_for_each_pixel_that_they_walk(tmp_path):
    path = crowd(tmp_path, shape("ground", (0, 120, 4096, 40)))
    with cProfile.Profile(builtins=False) as profile:
        drawing = read_drawing(path)
    walked = sum(
        np.ptp(positions(it).real)
        for it in read_things(io.BytesIO(drawing.things), 0, len(drawing.things))
    )
    assert walked > 255 * 2000
    assert sum(entry.callcount for entry in profile.getstats()) < walked


def test_a_crowd_whose_patrols_no_pico_could_hold_is_refused(tmp_path):
    bumps = line([(x, x % 32 // 4) for x in range(0, 4112, 16)])
    with pytest.raises(UserError, match=r"over 16,000 bends.*shorter path or range"):
        read_drawing(crowd(tmp_path, shape("ground", (0, 120), bumps, fill=True)))
