"""The quick ways in which a frame is drawn give the same pixels as the plain ones."""

import random

import numpy as np
import pytest

from picoslope.game.quick_scroll import scroll_words
from picoslope.game.views.hollow import Hollow
from picoslope.game.views.hud import Hud
from picoslope.game.views.look import invert
from picoslope.gfx.scrolling import scroll_bytes
from picoslope.gfx.sprites import load_sprites
from picoslope_sim.desktop.pictures import pixels
from picoslope_tools.build.assets import game_data


def as_frame(picture):
    return bytearray(np.packbits(picture.reshape(8, 8, 128), axis=1, bitorder="little").tobytes())


@pytest.mark.parametrize("y", range(8))
def test_scrolling_by_words_is_the_same_as_by_bytes(y):
    block = bytearray(random.Random(y).randbytes(17 * 8 * 9))
    for x in range(8):
        plain, quick = bytearray(1024), bytearray(1024)
        scroll_bytes(block, 9 * x, plain, y)
        scroll_words(block, 9 * x, quick, y)
        assert any(plain)
        assert quick == plain


def test_hollow_ground_keeps_just_its_crust_whatever_was_drawn_before():
    filling = b"\x55\xaa\x00\x0f"
    hollow, pattern = Hollow(filling), pixels(filling * 256).astype(bool)
    rng = np.random.default_rng(1)
    for _ in range(30):
        ground = np.ones((64, 128), bool)
        for x, y, width, height in rng.integers((-9, -9, 1, 1), (128, 64, 50, 30), (6, 4)):
            ground[max(y, 0) : max(y + height, 0), max(x, 0) : max(x + width, 0)] = False
        air = np.pad(~ground, 4)
        crust = air[:64, 4:-4] | air[6:70, 4:-4] | air[4:-4, 3:131] | air[4:-4, 5:133]
        frame = as_frame(ground)
        hollow.apply(frame)
        assert frame == as_frame(ground & (crust | pattern))


def test_a_negative_has_every_pixel_changed():
    frame = bytearray(random.Random(1).randbytes(1024))
    before = bytes(frame)
    invert(frame)
    assert frame == bytes(byte ^ 255 for byte in before)


@pytest.mark.parametrize("total", [3, 12, 400])
def test_the_figures_that_are_kept_look_as_they_do_when_drawn_afresh(total):
    sprites, noise = load_sprites(game_data()["art/play"]), random.Random(total)
    hud = Hud(sprites)
    for ticks in (0, 1, 7, 59, 60, 61, 599, 600, 607, 5999, 6000, 6013, 0, 6):
        kept = bytearray(noise.randbytes(1024))
        fresh = kept.copy()
        for it, frame in ((hud, kept), (Hud(sprites), fresh)):
            it.time(frame, ticks)
            it.gems(frame, min(total, ticks // 50), total)
        assert kept == fresh
