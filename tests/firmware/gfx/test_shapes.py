"""Lines and circles, against their formulas."""

import random
import zlib

import numpy as np
import pytest

from picoslope import gfx
from picoslope_sim.desktop.pictures import pixels
from picoslope_sim.emulator.pico import EmulatedPico

FURTHEST = 2**30 - 1
XS, YS = np.meshgrid(np.arange(-1, 129), np.arange(-1, 65))


def lines(count):
    chance = random.Random(1)
    yield from [(5, 5, 5, 5), (-FURTHEST, -FURTHEST, FURTHEST, FURTHEST), (0, 63, 127, 63)]
    for reach in (9, 200, 70000, FURTHEST - 200) * count:
        x, y = chance.randrange(128), chance.randrange(64)
        dx, dy = chance.randint(-reach, reach), chance.randint(-reach, reach)
        yield x - dx, y - dy, x + dx + chance.randint(-9, 9), y + dy + chance.randint(-9, 9)


def circles(count):
    chance = random.Random(2)
    yield from [(9, 9, 0), (9, 9, 1), (9, 9, -1), (64, 32800, 32767), (FURTHEST, 0, 9)]
    for most in (9, 90, 32767) * count:
        radius, way = chance.randint(0, most), chance.random() * 2 * np.pi
        yield int(64 + radius * np.cos(way)), int(32 + radius * np.sin(way)), radius


def lit_by(draw, *numbers):
    draw(dark := bytearray(1024), *numbers)
    draw(light := bytearray(b"\xff" * 1024), *numbers, 0)
    assert (pixels(dark) != pixels(light)).all()
    return pixels(dark)


def test_a_line_has_the_nearest_pixel_at_each_step_whichever_way_it_is_drawn():
    for x0, y0, x1, y1 in lines(40):
        steep = abs(y1 - y0) > abs(x1 - x0)
        (a0, b0), (a1, b1) = sorted([(y0, x0), (y1, x1)] if steep else [(x0, y0), (x1, y1)])
        run, expected = max(1, a1 - a0), np.zeros((64, 128))
        for a in range(max(a0, 0), min(a1, 127) + 1):
            b = b0 + (2 * (a - a0) * abs(b1 - b0) + run) // (2 * run) * (1 if b1 > b0 else -1)
            x, y = (b, a) if steep else (a, b)
            if 0 <= x < 128 and 0 <= y < 64:
                expected[y, x] = 1
        assert (lit_by(gfx.draw_line, x0, y0, x1, y1) == expected).all()
        assert (lit_by(gfx.draw_line, x1, y1, x0, y0) == expected).all()


def test_a_disc_has_the_pixels_within_its_radius_and_a_circle_is_its_edge():
    for x, y, radius in circles(15):
        disc = np.hypot(XS - x, YS - y) < radius + 0.5
        inner = disc[:-2, 1:-1] & disc[2:, 1:-1] & disc[1:-1, :-2] & disc[1:-1, 2:]
        assert (lit_by(gfx.fill_circle, x, y, radius) == disc[1:-1, 1:-1]).all()
        assert (lit_by(gfx.draw_circle, x, y, radius) == disc[1:-1, 1:-1] & ~inner).all()


@pytest.mark.pico
def test_the_emulated_pico_draws_the_same_in_32_bits_and_allocates_nothing(firmware):
    calls = [("draw_line", *line) for line in lines(8)]
    calls += [(name, *it) for it in circles(3) for name in ("draw_circle", "fill_circle")]
    calls += [("fill_box", FURTHEST, 0, -FURTHEST, 9), ("fill_box", -FURTHEST, 3, FURTHEST, 9)]
    printed = EmulatedPico(firmware | {"main.py": b""}).execute(f"""
import binascii, micropython
from picoslope import gfx
def check(name, a, b, c, d=1):
    draw, frame = getattr(gfx, name), bytearray(1024)
    micropython.heap_lock()
    draw(frame, a, b, c, d)
    micropython.heap_unlock()
    print(binascii.crc32(frame))
for call in {calls}:
    check(*call)
""")
    for (name, *numbers), checksum in zip(calls, printed.split(), strict=True):
        getattr(gfx, name)(frame := bytearray(1024), *numbers)
        assert zlib.crc32(frame) == int(checksum), (name, numbers)
