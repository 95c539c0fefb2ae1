"""The Lab shows what the formulas say."""

import math

import numpy as np
import pytest

from picoslope.game.routes import ToLab
from picoslope_sim.desktop.pictures import pixels
from support.playing import Session


def lab(angle):
    return Session(first=ToLab()).tap("L" * (angle - 24) + "R" * (24 - angle))


def has_tip(session, across, down):
    """Whether something is drawn this far from the body's middle."""
    body = session.scene.body
    x, y = round(body.x / 256 - 16 + across), round(body.y / 256 - 84 + down)
    return pixels(session.frame)[y - 1 : y + 2, x - 1 : x + 2].any()


@pytest.mark.parametrize("angle", [32, 11, 0, -21])
def test_the_angle_shows_in_both_units_and_the_ground_has_it(angle):
    session = lab(angle)
    assert session.shows(f"{angle * 360 / 256:.1f}*  {angle} BD")
    tops = [session.scene.slope.top(x) for x in range(96)]
    assert -np.polyfit(range(96), tops, 1)[0] == pytest.approx(
        math.tan(angle * math.tau / 256), abs=0.01
    )


def test_a_held_button_tilts_it_as_far_as_45_degrees():
    assert Session(first=ToLab()).press("R*400").shows("-45.0*")


@pytest.mark.parametrize("angle", [28, -24])
def test_the_arrows_are_gravity_its_two_parts_and_the_force_that_cancels_one(angle):
    session = lab(angle)
    sine, cosine = math.sin(angle * math.tau / 256), math.cos(angle * math.tau / 256)
    along = np.array([-sine * cosine, sine * sine]) * 34
    for tip in ((0, 34), along, (0, 34) - along, -along):
        assert has_tip(session, *tip)
    assert not has_tip(session.tap("A"), *-along)


def test_with_the_cancellation_it_stands_and_without_it_it_gains_g_sin_theta():
    session = lab(24).press(".*60")
    assert session.shows("SPEED 0")
    session.press("A .*29")
    assert session.shows("CANCEL OFF")
    assert session.scene.body.speed == pytest.approx(-30 * 4 * math.sin(24 * math.tau / 256), abs=2)


def test_probes_read_the_pixels_and_so_differ_a_little_from_the_tile():
    session = Session(first=ToLab())
    for keys, words, exact in (("", "BY TILE", True), ("DA", "BY PROBES", False)):
        assert session.tap(keys).shows(words)
        errors = [
            session.tap(way).scene.body.fine_angle / 16 - session.scene.slope.angle
            for way in "R" * 20 + "L" * 20
        ]
        assert any(errors) != exact
        assert max(map(abs, errors)) < 2
    assert session.tap("DA").shows("CAMPAIGN")
