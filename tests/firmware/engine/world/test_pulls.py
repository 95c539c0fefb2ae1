"""Row F1: a steady pull, from a game's code or from a level's wind."""

import math

import numpy as np
import pytest

from picoslope.engine import AIR, DOWN, LEFT_GROUND, Body, Heights, Tuning
from picoslope.gfx import draw_solids
from picoslope_tools.playing.trace import trace
from picoslope_tools.script import parse_script
from support.stage import FLOOR, Stage
from support.tiled_maps import shape
from support.worlds import IDEAL, World, slope

HILLS = World.under(900, 260, lambda x: 60 + x / 6 - 12 * np.cos(x / 30))


@pytest.mark.parametrize("pull", [-31, -8, 20])
@pytest.mark.parametrize("keys", [".*60", "R*200", "R*30 D*150"])
def test_f1_a_pull_up_or_down_is_a_change_of_gravity(angles, pull, keys):
    runs = []
    for gravity, extra in ((32 + pull, 0), (32, pull)):
        body = Body(HILLS.terrain, Tuning(gravity=gravity), angles)
        body.set_pull(0, extra)
        body.place(20, 0)
        runs.append(list(trace(body, parse_script(keys))))
    assert runs[0] == runs[1]


@pytest.mark.parametrize("pull", [(0, -31), (12, -20), (-20, 0), (3, -1)])
@pytest.mark.parametrize("degrees", [0, 20, -35])
def test_f1_a_body_stays_on_the_ground_with_no_events(angles, pull, degrees):
    world, (x, y) = slope(degrees)
    for buttons in (0, DOWN):
        body = Body(world.terrain, Tuning(**IDEAL), angles)
        body.place(int(x), int(y))
        body.set_pull(*pull)
        start = body.x, body.y
        assert not any([body.step(buttons) for _ in range(40)])
        assert buttons or (body.x, body.y) == start  # feet cancel it, as they do gravity


def test_f1_a_ball_gains_the_part_of_gravity_and_the_pull_that_is_along_the_slope(angles, within):
    errors = []
    for degrees, pull in [
        (0, (3, 0)),
        (0, (-25, -9)),
        (20, (30, 0)),
        (-30, (-31, -16)),
        (45, (-9, 0)),
    ]:
        world, (x, y) = slope(degrees)
        body = Body(world.terrain, Tuning(**IDEAL), angles)
        body.place(int(x), int(y))
        body.set_pull(*pull)
        for _ in range(50):
            body.step(DOWN)
        radians = math.radians(degrees)
        expected = 50 * (pull[0] * math.cos(radians) - (32 + pull[1]) * math.sin(radians))
        errors.append((100 * abs(body.speed / expected - 1), (degrees, pull)))
    within("F1", "Speed gained under a pull (%)", errors, 3)


@pytest.mark.parametrize("pull", [(7, 0), (-20, -32), (512, -512)])
def test_f1_a_flight_is_a_parabola_about_the_pull(pull):
    body = Body(Heights([900] * 400, 910))
    body.set_pull(*pull)
    body.throw(200, 400, 100, -100)
    for _ in range(5):
        body.step(0)
    expected = 200.5 * 256 + 500 + pull[0] * 12.5, 400.5 * 256 - 500 + (32 + pull[1]) * 12.5
    assert (body.x, body.y) == pytest.approx(expected, abs=3)


@pytest.mark.parametrize("buttons", [0, DOWN])
def test_a_pull_that_is_stronger_than_gravity_lifts_a_body_at_once(buttons):
    body = Body(Heights([90] * 100, 100), Tuning(dive=0))
    body.place(50, 0)
    body.set_pull(0, -40)
    assert [body.step(buttons) for _ in range(10)] == [LEFT_GROUND] + [0] * 9
    assert (body.state, body.vy) == (AIR, -80)


def test_a_push_on_every_tick_that_is_weaker_than_gravity_does_not_chatter():
    body = Body(Heights([90] * 300, 100))
    body.place(50, 0)
    for _ in range(30):
        body.push(4, -20)
        assert not body.step(DOWN)
    assert body.speed == 30 * (4 - body.tuning.roll_friction)


@pytest.mark.parametrize("pull", [(513, 0), (0, -513), (1.5, 0)])
def test_a_pull_that_cannot_be_is_refused(pull):
    with pytest.raises(ValueError, match="a pull must"):
        Body(Heights([90] * 100, 100)).set_pull(*pull)


def test_wind_pulls_only_inside_its_box_and_adds_to_other_pulls(tmp_path):
    winds = (
        shape("wind_zone", (100, 0, 100, 150), pull_x=8),
        shape("wind_zone", (150, 0, 50, 150), pull_x=4),
    )
    stage = Stage(tmp_path, FLOOR, *winds, **IDEAL)
    stage.body.set_pull(1, 0)
    stage.body.place(50, 140, 256)
    last = next(point for point in stage.ticks("D*300") if point.x > 280)
    work = (last.x - 50.5) + 8 * 100 + 4 * 50
    assert last.vx == pytest.approx(math.sqrt(1 + 2 * work / 256), rel=0.02)
    assert (stage.body.pull_x, any(stage.events)) == (1, False)


def test_wind_wakes_a_boulder_and_an_updraught_lifts_it(tmp_path):
    ball = shape("boulder", (110, 144), "<point/>")
    winds = (
        shape("wind_zone", (100, 120, 50, 30), pull_x=9),
        shape("wind_zone", (150, 0, 170, 150), pull_y=-60),
    )
    stage = Stage(tmp_path, FLOOR, ball, *winds)
    stage.body.place(20, 140)
    stage.body.place(90, 140)
    stage.play(".*90")
    assert stage.world.boulders[0].body.y < 130 * 256


def test_wind_is_drawn_inside_its_box_as_streaks_that_go_its_way(tmp_path):
    stage = Stage(tmp_path, FLOOR, shape("wind_zone", (20, 10, 90, 40), pull_x=-9))
    stage.body.place(20, 140)
    pictures = []
    for _ in stage.ticks(".*2"):
        draw_solids(frame := bytearray(1024), stage.world, 0, 0)
        pages = np.frombuffer(frame, np.uint8).reshape(8, 128)
        pictures.append(np.unpackbits(pages, axis=0, bitorder="little"))
    first, second = pictures
    assert first.sum() == first[10:50, 20:110].sum() > 16
    assert (first[:, 21:110] == second[:, 20:109]).all()
