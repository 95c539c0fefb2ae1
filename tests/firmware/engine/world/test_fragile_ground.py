"""Ground that crumbles, and walls that break."""

import pytest

from picoslope.engine import CRUMBLED, LEFT_GROUND, SMASHED
from support.stage import FLOOR, Stage, point_of
from support.tiled_maps import shape
from support.worlds import IDEAL, states


@pytest.mark.parametrize("delay", [1, 30, 75])
@pytest.mark.parametrize("one_way", [False, True])
def test_crumbling_ground_bears_a_body_for_its_delay(tmp_path, delay, one_way):
    piece = shape("crumbling", (150, 100, 20, 4), delay=delay, one_way=one_way)
    stage = Stage(tmp_path, FLOOR, piece)
    stage.body.throw(160, 80, 0, 0)
    path = stage.play(".*150")
    (landed,) = stage.when(CRUMBLED)
    assert path[landed - 1].y == 96
    assert stage.when(LEFT_GROUND) == [landed + delay + 1]
    assert path[-1].y == 146


@pytest.mark.parametrize(("back", "wait", "lands_at"), [(60, 40, 146), (60, 75, 96), (0, 900, 146)])
def test_it_comes_back_when_it_should(tmp_path, back, wait, lands_at):
    stage = Stage(tmp_path, FLOOR, shape("crumbling", (150, 100, 20, 4), delay=10, back=back))
    stage.body.place(160, 80)
    stage.play(f".*{wait}")
    stage.body.place(160, 80)
    assert stage.body.y == lands_at * 256


def test_it_waits_for_a_body_that_is_in_its_place(tmp_path):
    stage = Stage(tmp_path, FLOOR, shape("crumbling", (150, 142, 20, 8), delay=5, back=30))
    stage.body.place(160, 80)
    assert stage.play(".*200")[-1][:2] == (160.5, 146)
    assert stage.play("R*40 L*80")[-1][:2] == (174, 146)


def test_a_walker_keeps_ahead_of_a_crumbling_bridge(tmp_path):
    pieces = [shape("crumbling", (x, 100, 8, 4), delay=14) for x in range(40, 200, 8)]
    stage = Stage(tmp_path, shape("", (0, 100, 40, 4)), *pieces, shape("", (200, 100, 120, 4)))
    stage.body.place(10, 80)
    assert states(stage.play("R*260")) == ["walk"]
    assert len(stage.when(CRUMBLED)) == len(pieces)


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize("least", [300, 640, 3000])
@pytest.mark.parametrize("radius", [2, 4, 8])
def test_only_a_ball_with_the_speed_breaks_a_wall_and_it_loses_none(tmp_path, way, least, radius):
    wall = shape("breakable", (158, 110, 4, 40), speed=least)
    for keys, speed in (("D", least), ("D", 4096), ("D", least - 8), (".", 4096)):
        stage = Stage(tmp_path, FLOOR, wall, radius=radius, **IDEAL)
        stage.body.place(160 - 30 * way, 130, way * speed)
        last = stage.play(f"{keys}*{60 * 256 // speed}")[-1]
        if keys == "D" and speed >= least:
            assert len(stage.when(SMASHED)) == 1
            assert last.vx * 256 == way * speed
        else:
            assert not stage.when(SMASHED)
            assert way * (160 - last.x) >= 2 + radius


def test_a_ball_rolls_over_a_breakable_floor_but_dives_through_it(tmp_path):
    banks = shape("", (0, 100, 140, 8)), shape("", (180, 100, 140, 8))
    stage = Stage(tmp_path, FLOOR, *banks, shape("breakable", (140, 100, 40, 8)), **IDEAL)
    stage.body.place(100, 80, 1500)
    assert states(stage.play("D*25")) == ["roll"]
    assert not stage.when(SMASHED)
    stage.body.throw(160, 20, 0, 0)
    assert stage.play("D*80")[-1].y == 146


def test_a_boulder_breaks_a_wall_too(tmp_path):
    ball = shape("boulder", (160, 20), "<point/>")
    stage = Stage(tmp_path, FLOOR, shape("breakable", (140, 100, 40, 8)), ball)
    stage.body.place(100, 140)
    stage.play(".*80")
    assert point_of(stage.world.boulders[0]).y == 144
