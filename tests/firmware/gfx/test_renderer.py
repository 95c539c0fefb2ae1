"""The renderer, against the same pictures made a pixel at a time with numpy."""

from types import SimpleNamespace

import numpy as np
import pytest

from picoslope.engine import AIR, DOWN, RIGHT, ROLL, A, Body, Heights, Level
from picoslope.game.quick_scroll import scroll_words, shunt_words
from picoslope.gfx.camera import Camera
from picoslope.gfx.frame import fill_box
from picoslope.gfx.scenery import Scenery
from picoslope.gfx.sprites import Font, draw_picture, draw_sprite, load_sprites
from picoslope_sim.desktop.pictures import pixels
from picoslope_tools.build.assets import game_data
from support.screens import art, find_text
from support.worlds import World, slope

SPRITES = load_sprites(b"".join(game_data()[f"art/{name}"] for name in ("play", "hero", "font")))
MOTIFS = {byte: bytes([byte] * 8) for byte in (0, 255)}


def view(picture, left, top):
    return np.pad(picture, 200)[200 + top : 264 + top, 200 + left : 328 + left]


def test_scenery_scrolls_by_single_pixels_and_off_every_edge():
    solid = np.random.default_rng(1).random((100, 203)) < 0.3
    terrain, scenery, frame = World(solid).terrain, Scenery(), bytearray(b"\x5a" * 1024)
    for left, top in [(x, y) for x in range(9) for y in range(9)] + [
        (-13, -70),
        (-13, -5),
        (150, 77),
    ]:
        scenery.draw(frame, terrain, left, top)
        assert np.array_equal(pixels(frame), view(solid, left, top))


def test_pebbles_are_few_and_scroll_with_the_ground():
    terrain, scenery = World(np.ones((200, 400), dtype=bool)).terrain, Scenery()
    first, second = bytearray(1024), bytearray(1024)
    scenery.draw(first, terrain, 40, 40)
    scenery.draw(second, terrain, 51, 45)
    assert 2 <= (pixels(first) == 0).sum() <= 24
    assert np.array_equal(pixels(first)[5:, 11:], pixels(second)[:-5, :-11])


@pytest.mark.parametrize("facing", [1, -1])
@pytest.mark.parametrize(("strip", "number", "name"), [("hero", 1, "jump"), ("flags", 0, "flag0")])
def test_sprite_is_drawn_anywhere_and_clipped(strip, number, name, facing):
    picture = art()[name][:, ::facing]
    for x in (-30, -5, 0, 61, 124, 128):
        for y in (-30, *range(-9, 10), 57, 63, 70):
            frame = bytearray(1024)
            draw_picture(frame, SPRITES[strip], number, x, y, facing)
            assert np.array_equal(pixels(frame), view(picture, -x, -y))


def test_sprite_has_a_dark_outline_on_lit_ground():
    frame = bytearray(b"\xff" * 1024)
    draw_sprite(frame, SPRITES["hero"], 20, 13, 1)
    hero = view(art()["stand"], -20, -13)
    near = sum(np.roll(hero, (dy, dx), (0, 1)) for dx in (-1, 0, 1) for dy in (-1, 0, 1)) > 0
    assert np.array_equal(pixels(frame), hero | ~near)


def test_box_is_filled_and_clipped():
    ys, xs = np.mgrid[:64, :128]
    for left, top, right, bottom in (
        (3, 2, 9, 5),
        (-4, -4, 300, 11),
        (100, 7, 128, 90),
        (5, 9, 5, 9),
    ):
        inside = (xs >= left) & (xs < right) & (ys >= top) & (ys < bottom)
        for lit in (0, 1):
            frame = bytearray([0 if lit else 255] * 1024)
            fill_box(frame, left, top, right, bottom, lit)
            assert np.array_equal(pixels(frame), inside == lit)


def test_text_and_numbers_read_as_written():
    font, frame = Font(SPRITES), bytearray(1024)
    font.draw(frame, b"Hi, you~", 3, 5)
    font.number(frame, 42, 3, 70, 30)
    font.number(frame, 1000, 1, 0, 30)
    font.centre(frame, b"MIDDLE", 50)
    assert find_text(frame, "HI, YOU?") == (3, 5)
    assert find_text(frame, "042") == (70, 30)
    assert find_text(frame, "1000") == (0, 30)
    lit = np.flatnonzero(pixels(frame)[50:].any(axis=0))
    assert abs(lit[0] - (127 - lit[-1])) <= 1


def film(terrain, start, speed, keys):
    """Where the body is on the screen in each tick."""
    body, camera = Body(terrain), Camera(terrain)
    body.place(*start, speed)
    camera.cut_to(body)
    for buttons in keys:
        body.step(buttons)
        camera.follow(body)
        yield (body.x + 128) // 256 - camera.left, (body.y + 128) // 256 - camera.top, camera.top


def test_camera_looks_ahead_holds_steady_and_lets_a_jump_go_by():
    world = World.under(2000, 200, lambda x: 100)
    shots = list(film(world.terrain, (300, 0), 0, [RIGHT] * 300 + [RIGHT | A] * 12 + [RIGHT] * 40))
    assert len({x for x, _, _ in shots[200:]}) == 1
    assert shots[-1][0] < 54
    assert len({top for _, _, top in shots}) == 1


@pytest.mark.parametrize("degrees", [-70, -30, 0, 45])
def test_camera_keeps_the_fastest_body_on_the_screen(degrees):
    world, start = slope(degrees, length=800)
    for x, y, _ in film(world.terrain, map(int, start), 4096, [DOWN] * 20):
        assert 4 <= x <= 124
        assert 4 <= y <= 60


def test_camera_looks_14_px_further_down_for_a_glider():
    def row_on_screen(gliding):
        camera = Camera(World.under(300, 900, lambda x: 890).terrain)
        body = SimpleNamespace(x=38400, y=100_000, vx=0, vy=0, facing=1, state=ROLL, gliding=False)
        body.radius, body.ride_x, body.ride_y = 4, 0, 0
        camera.cut_to(body)
        body.state, body.gliding = AIR if gliding else ROLL, gliding
        for _ in range(200):
            camera.follow(body)
        return body.y // 256 - camera.top

    assert row_on_screen(False) - row_on_screen(True) == 14


@pytest.mark.parametrize("radius", [2, 4, 8])
def test_camera_puts_the_ground_under_a_body_of_any_size_at_the_same_row(radius):
    terrain = World.under(300, 300, lambda x: 150).terrain
    body, camera = Body(terrain, radius=radius), Camera(terrain)
    body.place(150, 100)
    camera.cut_to(body)
    assert 150 - camera.top == 40


def test_scenery_is_not_stale_when_only_the_ground_or_its_motif_changes():
    scenery, frame, fresh = Scenery(scroll_words, shunt_words), bytearray(1024), bytearray(1024)
    heights, last_motif = Heights([30] * 128, 64), None
    low, high = (World.under(128, 64, lambda x, top=top: top).terrain for top in (40, 10))
    for terrain, motif in [(low, 0), (high, 0), (high, 255), (heights, 0), (heights, 0), (low, 0)]:
        heights.set_top(9, heights.top(9) + 1)
        other = Scenery()
        other.set_motif(MOTIFS[motif])
        if motif != last_motif:
            scenery.set_motif(MOTIFS[last_motif := motif])
        scenery.draw(frame, terrain, 0, 0)
        other.draw(fresh, terrain, 0, 0)
        assert frame == fresh


@pytest.mark.parametrize("zoom", [32, 20, 16])
def test_a_view_is_the_same_whatever_was_drawn_before_it(zoom):
    terrain = Level(game_data()["levels/burrow.lvl"]).terrain
    moves = np.random.default_rng(zoom).integers((-20, -2), (21, 3), (150, 2))
    scenery, frame, fresh = Scenery(scroll_words, shunt_words), bytearray(1024), bytearray(1024)
    for left, top in np.add(moves.cumsum(axis=0), (40, 200)).tolist():
        scenery.draw(frame, terrain, left, top, zoom)
        Scenery().draw(fresh, terrain, left, top, zoom)
        assert frame == fresh
        assert any(frame)
