"""Row M4, and what else a see-saw does."""

import math

import numpy as np
import pytest

from picoslope.engine import CRUSHED
from picoslope.engine.world.things.rows import ANGLE
from support.stage import FLOOR, Stage, point_of
from support.tiled_maps import shape
from support.worlds import IDEAL, G, states


def plank(length=200, top=80, **properties):
    return shape("seesaw", (160 - length / 2, top, length, 3), **properties)


def tilt(stage):
    """In radians, positive when the left end is down."""
    return stage.world.awake.rows[ANGLE] * math.tau / 4096


@pytest.mark.parametrize("way", [1, -1])
def test_m4_a_ball_gains_g_sin_theta_for_the_angle_of_the_moment(tmp_path, angles, within, way):
    errors = []
    for length, degrees, out in ((200, 10, 20), (200, 20, 8), (250, 30, 40), (120, 45, 15)):
        stage = Stage(tmp_path, FLOOR, plank(length, tilt=degrees), angles=angles, **IDEAL)
        stage.body.place(160 + way * out, 60)
        pulls = []
        for point in stage.ticks("D*600"):
            if abs(point.x - 160) > length / 2 * math.cos(tilt(stage)) - 6:
                break
            assert point.state == "roll"
            pulls.append(-G * math.sin(tilt(stage)))
            speed = point.speed
        assert way * speed > 1
        errors.append((100 * abs(speed / sum(pulls) - 1), (length, degrees)))
    within("M4", "Speed gained on a see-saw (%)", errors, 5)


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize("degrees", [8, 20, 40])
def test_m4_it_tips_toward_the_weight_as_far_as_its_stop_and_comes_back(tmp_path, way, degrees):
    stage = Stage(tmp_path, FLOOR, plank(80, tilt=degrees))
    stage.body.place(160 + way * 25, 60)
    path = stage.play(".*200")
    assert states(path) == ["walk"]
    assert math.degrees(tilt(stage)) == pytest.approx(-way * degrees, abs=0.1)
    along = math.dist(path[-1][:2], (160, 80))
    assert along == pytest.approx(math.hypot(25 + way / 2, 4), abs=1)
    stage.body.place(20, 100)
    stage.play(".*300")
    assert tilt(stage) == 0


@pytest.mark.parametrize(("out", "way"), [(30, 1), (50, -1)])
def test_m4_the_greater_moment_wins(tmp_path, out, way):
    """The other body has four times the mass, and stands 10 px out."""
    stage = Stage(tmp_path, FLOOR, plank(140))
    other = stage.add(8)
    other.buttons = 0
    other.body.place(149, 60)
    stage.body.place(160 + out, 60)
    stage.play(".*200")
    assert np.sign(tilt(stage)) == way


def flight(folder, drop):
    """How far the player rises when a boulder falls so far onto the other end."""
    boulder = shape("boulder", (136, 130 - drop), "<point/>", radius=8, trigger=47)
    stage = Stage(folder, FLOOR, plank(70, 140), boulder)
    stage.body.place(188, 100)
    stage.play(".*60 L*9 .*4")
    rest = stage.body.y / 256
    heights = []
    for point in stage.ticks(".*120"):
        heights.append(rest - point.y)
        assert not stage.when(CRUSHED)
    return max(heights)


def test_a_dropped_boulder_throws_the_player_but_gives_no_more_energy_than_it_had(tmp_path):
    heights = {drop: flight(tmp_path, drop) for drop in (20, 50, 100)}
    assert 20 < heights[20] < heights[50] < heights[100]
    gravity_of_a_ball = 1 + Stage(tmp_path, FLOOR).tuning.dive / 256 / G
    for drop, height in heights.items():
        assert 4**2 * height < 8**2 * (drop + 20) * gravity_of_a_ball


def test_an_end_stops_on_a_body_that_is_trapped_under_it(tmp_path):
    stage = Stage(tmp_path, FLOOR, shape("", (180, 144, 6, 6)), plank(80, 134, tilt=30))
    heavy = stage.add(8)
    heavy.buttons = 0
    heavy.body.place(185, 100)
    stage.body.place(190, 145)
    stage.play(".*200")
    assert not stage.when(CRUSHED)
    assert point_of(heavy).state == "walk"
    assert -math.atan(6 / 30) < tilt(stage) < -math.atan(3 / 30)
