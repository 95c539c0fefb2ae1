"""Rows T1 and T2: ground that turns about a pivot, as a level has it and as a game drives it."""

import cmath
import itertools
import math

import numpy as np
import pytest

from picoslope.engine import BOUNCED, CRUSHED, LEFT_GROUND, Scout
from support.stage import FLOOR, Stage, point_of
from support.tiled_maps import line, shape
from support.worlds import IDEAL, G, states

PIVOT = 160 + 80j
NEWTONIAN = {"gravity": 0, "min_bounce": 1, **IDEAL}


def place_of(point):
    return complex(point.x, point.y)


def bar(length=140, thickness=4, **properties):
    """Level at first, and turning anticlockwise about the middle of its top."""
    box = PIVOT.real - length / 2, PIVOT.imag, length, thickness
    return shape("turning", box, pivot_y=-thickness / 2, **properties)


def spun(folder, source, period, thickness=4, **options):
    """The same bar from the level, or from a game's code. It goes clockwise if `period` < 0."""
    if source == "level":
        return Stage(
            folder, bar(140, thickness, period=abs(period), clockwise=period < 0), **options
        )
    stage = Stage(folder, shape("", (0, 158, 2, 2)), **options)
    corners = [(-70, 0), (70, 0), (70, thickness), (-70, thickness)]
    stage.world.add_ground(corners, 160, 80).spin(round(256 * 256 / period))
    return stage


@pytest.mark.parametrize("source", ["level", "game"])
@pytest.mark.parametrize("way", [1, -1])
def test_t1_a_ball_bounces_as_measured_against_the_point_that_it_meets(
    tmp_path, angles, within, source, way
):
    errors = []
    for period, out, bounce in itertools.product((32, 64, 256), (25, 45, 60), (64, 128, 256)):
        stage = spun(tmp_path, source, way * period, angles=angles, bounce=bounce, **NEWTONIAN)
        spin = way * math.tau / period
        for thrown in (0, 2j, way + 3j):
            if abs(spin) * out * (1 + bounce / 256) + abs(thrown) > 16:  # past the cap on speed
                continue
            stage.world.reset()
            if source == "game":
                stage = spun(
                    tmp_path, source, way * period, angles=angles, bounce=bounce, **NEWTONIAN
                )
            stage.body.throw(
                160 + way * out, 62, round(256 * thrown.real), round(256 * thrown.imag)
            )
            while not stage.events or not stage.events[-1] & BOUNCED:
                (point,) = stage.play("D")
                assert stage.world.tick < period / 4
            stage.events.clear()
            hit = complex(stage.player.hit_x, stage.player.hit_y) / 256
            surface = -1j * spin * (hit - PIVOT)
            normal = -1j * cmath.exp(-1j * spin * stage.world.tick)
            closing = ((surface - thrown) / normal).real
            expected = thrown + normal * closing * (1 + bounce / 256)
            error = abs(complex(point.vx, point.vy) - expected) / max(abs(expected), closing)
            errors.append((100 * error, (period, out, bounce, thrown)))
    assert len(errors) > 50
    within("T1", "Velocity after a bounce (%)", errors, 10)


@pytest.mark.parametrize("source", ["level", "game"])
@pytest.mark.parametrize("radius", [2, 4, 8])
@pytest.mark.parametrize("fall", [0, 4096])
def test_t1_the_thinnest_fastest_bar_never_passes_through_a_ball(tmp_path, source, radius, fall):
    for out, row in itertools.product((20, 41, 60), (50, 63, 70)):
        stage = spun(tmp_path, source, 32, 1, radius=radius, **NEWTONIAN)
        stage.body.throw(160 + out, row, 0, fall)
        for tick, point in enumerate(stage.ticks("D*12"), 1):
            on_bar = (place_of(point) - PIVOT) * cmath.exp(1j * math.tau * tick / 32)
            if abs(on_bar) > 70:
                break
            assert on_bar.imag < 0.6 - radius


@pytest.mark.parametrize("source", ["level", "game"])
@pytest.mark.parametrize("way", [1, -1])
def test_t2_a_walker_is_carried_round_and_slides_off_past_max_climb(
    tmp_path, angles, within, source, way
):
    drifts, slips = [], []
    for period, out in itertools.product((1024, 4096), (-50, -12, 30)):
        stage = spun(tmp_path, source, way * period, angles=angles)
        stage.body.place(160 + out, 60)
        start = place_of(point_of(stage.player)) - PIVOT
        for tick, point in enumerate(stage.ticks(f".*{period // 4}"), 1):
            if point.state != "walk":
                break
            carried = PIVOT + start * cmath.exp(-1j * way * math.tau * tick / period)
            drifts.append((abs(place_of(point) - carried), (period, out, tick)))
        assert point.state == "slide"
        slips.append((abs(256 * tick / period - stage.tuning.max_climb - 0.5), (period, out)))
        assert abs(place_of(stage.play(".*30")[-1]) - place_of(point)) > 20
    within("T2", "Distance from the point that carries it (px)", drifts, 1.5)
    within("T2", "Angle at which it slides, against max_climb (binary degrees)", slips, 1.5)


@pytest.mark.parametrize("way", [1, -1])
def test_t2_a_ball_gains_g_sin_theta_for_the_angle_of_the_moment(tmp_path, angles, within, way):
    period = 1500
    stage = spun(tmp_path, "level", way * period, angles=angles, **IDEAL)
    stage.body.place(160 + way * 40, 60)
    path = stage.play("D*90")
    assert states(path) == ["roll"]
    expected = G * period / math.tau * (1 - math.cos(math.tau * 90 / period))
    within(
        "T2",
        "Speed gained by a ball (%)",
        [(100 * abs(-way * path[-1].speed / expected - 1), way)],
        10,
    )


@pytest.mark.parametrize("way", [1, -1])
def test_t2_a_wheel_carries_a_walker_over_its_top(tmp_path, angles, way):
    wheel = shape("turning", (120, 40, 80, 80), "<ellipse/>", period=800, clockwise=way > 0)
    stage = Stage(tmp_path, wheel, angles=angles)
    stage.body.place(160 - way * 20, 20)
    start = place_of(point_of(stage.player)) - PIVOT
    path = stage.play(".*120")
    assert states(path) == ["walk"]
    assert abs(place_of(path[-1]) - PIVOT - start * cmath.exp(1j * way * math.tau * 120 / 800)) < 2


def test_a_swinging_platform_follows_a_sine_and_keeps_its_rider(tmp_path, angles):
    swing = shape("turning", (140, 120, 40, 4), pivot_y=-92, swing=25, period=180)
    stage = Stage(tmp_path, swing, angles=angles)
    stage.body.place(160, 100)
    pivot = 160 + 30j
    start = place_of(point_of(stage.player)) - pivot
    for tick, point in enumerate(stage.ticks(".*900"), 1):
        turn = math.radians(25) * math.sin(math.tau * tick / 180)
        assert point.state == "walk"
        assert abs(place_of(point) - pivot - start * cmath.exp(-1j * turn)) < 2


def test_a_wheel_that_turns_too_fast_to_hold_a_walker_throws_it(tmp_path):
    stage = Stage(tmp_path, shape("turning", (130, 50, 60, 60), "<ellipse/>", period=30))
    stage.body.place(160, 20)
    stage.play(".*3")
    assert stage.when(LEFT_GROUND)


def test_a_paddle_crushes_a_body_against_the_floor(tmp_path):
    paddle = shape("turning", (160, 100, 4, 44), pivot_y=22, period=200, clockwise=True)
    stage = Stage(tmp_path, FLOOR, paddle, shape("", (196, 100, 10, 50)))
    stage.body.place(190, 140)
    stage.play(".*60")
    assert stage.when(CRUSHED)


@pytest.mark.parametrize("quarters", range(4))
def test_it_is_solid_where_it_was_drawn_but_turned_and_a_hole_stays_a_hole(tmp_path, quarters):
    frame = line(
        [(0, 0), (50, 0), (50, 30), (20, 50), (0, 50), (0, 0), (9, 9), (9, 30), (30, 9), (9, 9)],
        "polygon",
    )
    still, turning = (
        Stage(tmp_path, shape(class_, (135, 55), frame, **given))
        for class_, given in (("", {}), ("turning", {"period": 40}))
    )
    turning.body.throw(20, 20, 0, 0)
    turning.play(f".*{10 * quarters or 40}")
    turning.body.throw(20, 20, 0, 0)
    drawn, turned = (
        np.array([[scout.is_solid(x, y) for x in range(130, 190)] for y in range(50, 110)])
        for scout in (Scout(still.world), Scout(turning.world))
    )
    assert not drawn[18, 18]
    assert np.count_nonzero(np.rot90(drawn, quarters) ^ turned) <= 0.02 * drawn.sum()
