import math

import pytest

from picoslope.engine import BOWLED, HURT, STOMPED, Scout
from support.stage import FLOOR, Stage
from support.tiled_maps import line, shape
from support.worlds import IDEAL, G

STILL = shape("creature", (156, 142, 8, 8), range=0)


def test_a_walker_patrols_a_slope_from_its_ledge_to_its_wall(tmp_path):
    corners = [(0, 40), (40, 40), (100, 10), (120, 10), (120, -20), (130, -20), (130, 50), (0, 50)]
    shelf = shape("", (100, 60), line(corners, "polygon"))
    stage = Stage(tmp_path, FLOOR, shelf, shape("creature", (120, 80), "<point/>", speed=256))
    stage.body.place(160, 140)
    (creature,) = stage.world.creatures
    scout = Scout(stage.world)
    middles = []
    for _ in stage.ticks(".*600"):
        middle = creature.left + 4
        assert abs(creature.top + 8 - scout.ground_below(middle, 50)) <= 2
        if middles and middle != middles[-1]:
            assert creature.facing == middle - middles[-1]
        middles.append(middle)
    assert 100 <= min(middles) <= 104
    assert 215 <= max(middles) <= 216


def test_a_flier_is_where_the_clock_puts_it(tmp_path):
    stage = Stage(tmp_path, FLOOR, shape("creature", (100, 40, 8, 8), dx=90, dy=-30, period=60))
    stage.body.place(160, 140)
    (creature,) = stage.world.creatures
    for tick, _ in enumerate(stage.ticks(".*150"), 1):
        share = 1 - abs(1 - tick % 60 / 30)
        assert math.dist((creature.left, creature.top), (100 + 90 * share, 40 - 30 * share)) < 0.1


@pytest.mark.parametrize("speed", [200, -1500, 4096, -4096])
@pytest.mark.parametrize("radius", [2, 4, 8])
def test_a_ball_bowls_one_over_at_any_speed_and_rolls_on(tmp_path, speed, radius):
    stage = Stage(tmp_path, FLOOR, STILL, radius=radius, **IDEAL)
    stage.body.place(160 - round(math.copysign(24, speed)), 130, speed)
    last = stage.play(f"D*{48 * 256 // abs(speed)}")[-1]
    assert len(stage.when(BOWLED)) == 1
    assert not stage.when(HURT)
    assert last.vx * 256 == speed
    assert stage.world.creatures[0].beaten


@pytest.mark.parametrize("fall", [0, 4000])
def test_a_body_that_comes_down_on_one_bounces_as_high_as_a_jump(tmp_path, fall):
    stage = Stage(tmp_path, FLOOR, STILL)
    stage.body.throw(160, 100, 0, fall)
    path = stage.play(".*100")
    (met,) = stage.when(STOMPED)
    rise = path[met - 1].y - min(point.y for point in path[met:])
    assert rise == pytest.approx((stage.tuning.jump_speed / 256) ** 2 / (2 * G), abs=0.2)
    assert not stage.when(HURT)


def test_one_hurts_a_body_on_foot_unless_the_game_has_knocked_it_out(tmp_path):
    stage = Stage(tmp_path, FLOOR, STILL)
    stage.body.place(130, 130)
    path = stage.play("R*60")
    assert 152 < path[stage.when(HURT)[0] - 1].x < 155
    assert not stage.world.creatures[0].beaten
    stage.world.creatures[0].beaten = 1
    stage.events.clear()
    assert stage.play("L*70")[-1].x < 150
    assert not stage.when(HURT)
