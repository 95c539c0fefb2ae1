"""Pulling back: when the camera does, and what is drawn at half size."""

import itertools

import numpy as np
import pytest

from picoslope.engine import DOWN, LEFT, RIGHT, A, Body, Heights, Level, World
from picoslope.gfx import Camera, Scenery, draw_solids
from picoslope_sim.desktop.pictures import pixels
from picoslope_tools.build.assets import game_data
from picoslope_tools.levels.compile.encoding import compile_drawing
from picoslope_tools.levels.drawing import Drawing
from support.paths import FIXTURES
from support.playing import Session, proof
from support.worlds import grid

XS, YS = grid(1600, 400)
HILL = np.clip(60 + (XS - 60) / 2, 60, 200)  # the height of a slope between two plains


def terrain_of(ground, **masks):
    return Level(compile_drawing(Drawing("test", ground, **masks))).terrain


def drawn(terrain, left, top, zoom):
    frame, scenery = bytearray(1024), Scenery()
    scenery.set_motif(bytes(8))
    scenery.draw(frame, terrain, left, top, zoom)
    return pixels(frame)


def zooms(camera, body, keys):
    camera.cut_to(body)
    found = []
    for buttons in keys:
        body.step(buttons)
        camera.follow(body)
        found.append(camera.zoom)
        assert 0 < ((body.x >> 8) - camera.left) * camera.zoom // 32 < 128
        assert 0 < ((body.y >> 8) - camera.top) * camera.zoom // 32 < 64
    return found


def on_the_hill(x, **options):
    body = Body(terrain_of(YS > HILL))
    body.place(x, 20)
    return Camera(body.terrain, **options), body


ROLL_AND_STOP = [RIGHT] * 50 + [DOWN] * 150 + [0] * 200


def test_it_pulls_back_at_speed_and_comes_in_again_a_step_at_a_time():
    found = zooms(*on_the_hill(20, pulls_back=True), ROLL_AND_STOP)
    assert [it for it, _ in itertools.groupby(found)] == [*range(32, 16, -1), *range(16, 33)]


def test_it_keeps_to_full_size_unless_it_is_asked():
    assert set(zooms(*on_the_hill(20), ROLL_AND_STOP)) == {32}


def test_walking_and_jumping_do_not_pull_it_back():
    keys = ([RIGHT] * 30 + [RIGHT | A] * 18 + [LEFT] * 30) * 3
    assert set(zooms(*on_the_hill(600, pulls_back=True), keys)) == {32}


def test_a_speed_that_wavers_does_not_make_it_go_to_and_fro():
    camera, body = on_the_hill(400, pulls_back=True)
    camera.cut_to(body)
    found = []
    for tick in range(240):
        body.throw(400 + tick, 190, 600 if tick % 30 == 0 else 300, 0)
        body.step(0)
        camera.follow(body)
        found.append(camera.zoom)
    assert found == sorted(found, reverse=True)
    assert found[-1] == 16


@pytest.mark.parametrize("zoom", range(16, 33))
@pytest.mark.parametrize("is_compiled", [True, False])
def test_the_surface_is_drawn_where_the_zoom_puts_it(zoom, is_compiled):
    terrain = terrain_of(YS > HILL) if is_compiled else Heights(HILL[0].astype(int).tolist(), 400)
    picture = drawn(terrain, 30, 40, zoom)
    expected = (HILL[0, 30 + np.arange(128) * 32 // zoom] - 40) * zoom / 32
    assert abs((picture == 0).sum(axis=0) - np.minimum(expected, 64)).max() <= 2


@pytest.mark.parametrize("offset", [0, 1])
def test_thin_ground_and_a_small_thorn_still_show_at_half_size(offset):
    xs, ys = XS.astype(int) - offset, YS.astype(int) - offset
    ground = (ys == 40) & (xs < 100) | (xs == 140) & (ys < 80)
    picture = drawn(terrain_of(ground, hazards=(xs == 200) & (ys == 100)), 0, 0, 16)
    assert picture[20, :50].all()
    assert picture[:40, 70].all()
    assert picture[48:53, 98:103].any()
    assert picture.sum() < 110


def test_moving_ground_at_half_size_covers_half_as_much_each_way():
    level = Level(game_data()["levels/clock-in.lvl"])
    world, mover, body = World(level), next(iter(level.things)), Body(level.terrain)
    body.place(mover.left - 30, 0)
    world.add(body)
    world.step(0)
    boxes = []
    for zoom in (32, 16):
        frame = bytearray(1024)
        draw_solids(frame, world, mover.left - 20 & -2, mover.top - 20 & -2, zoom)
        ys, xs = np.nonzero(pixels(frame))
        boxes.append(np.array([xs.min(), ys.min(), xs.max() + 1, ys.max() + 1]))
    assert abs(boxes[0] / 2 - boxes[1]).max() <= 1


def test_a_level_in_an_old_format_is_drawn_at_half_size_too():
    old, new = (Level((FIXTURES / f"format-{it}.lvl").read_bytes()).terrain for it in (1, 4))
    assert old.half is None
    ours, theirs = drawn(old, 0, 0, 16), drawn(new, 0, 0, 16)
    assert (ours != theirs).sum() < theirs.sum() / 4


@pytest.mark.parametrize("zoom", [0, 15, 33])
def test_a_zoom_that_cannot_be_drawn_is_refused(zoom):
    with pytest.raises(ValueError, match="zoom"):
        drawn(terrain_of(YS > HILL), 0, 0, zoom)


def test_the_game_draws_the_small_hero_once_it_has_pulled_back():
    session = Session("first-steps")
    assert session.sprite("stand")
    for buttons in proof("first-steps"):
        if session.press(bytes([buttons])).scene.camera.zoom == 16 and session.scene.body.tucked:
            break
    assert any(session.sprite(f"small_ball{it}") for it in range(4))
