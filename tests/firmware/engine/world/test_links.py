"""Rows L1 and L2: rods and springs."""

import itertools
import math

import numpy as np
import pytest

from picoslope.engine import BUMPED, DOWN, Body, Heights, Tuning, World
from support.stage import point_of
from support.worlds import IDEAL, G, distance
from support.worlds import World as Ground


def bodies_in(terrain, *radii, angles="tile", **tuning):
    world = World(terrain)
    tuning = Tuning(**IDEAL | tuning)
    return world, *(world.add(Body(terrain, tuning, angles, radius)) for radius in radii)


def head(*members):
    """The row to which their energy would lift their centre of mass."""
    points = [(it.body.radius**2, point_of(it)) for it in members]
    return sum(m * (p.y - p.pace**2 / 2 / G) for m, p in points) / sum(m for m, _ in points)


def hops(flying):
    """How many times it was in the air for under 3 ticks."""
    return sum(len(list(run)) <= 2 for is_flying, run in itertools.groupby(flying) if is_flying)


HILLS = [(10, 40, 0.1), (20, 45, 0.05), (6, 18, 0.15)]  # height, px to a radian, and descent


@pytest.mark.parametrize("radii", [(4, 4), (3, 6)])
def test_l1_two_wheels_on_a_rod_roll_over_hills(angles, within, radii):
    stretches, gains, spells = [], [], []
    for (height, radian, descent), length, speed in itertools.product(HILLS, (12, 24), (300, 900)):
        ground = Ground.under(
            1600, 360, lambda x, h=height, r=radian, d=descent: 70 + d * x - h * np.cos(x / r)
        )
        world, back, front = bodies_in(ground.terrain, *radii, angles=angles)
        back.body.place(10, 0, speed)
        front.body.place(10 + length - 1, 0, speed)
        world.add_rod(back.body, front.body, length)
        world.step(DOWN)
        lowest, flying, case = head(back, front), [], (height, length, speed)
        while front.body.x < 1500 * 256 and world.tick < 500:
            world.step(DOWN)
            stretches.append((abs(distance(point_of(back), point_of(front)) - length), case))
            lowest = max(lowest, head(back, front))
            gains.append((lowest - head(back, front), (*case, world.tick)))
            flying.append([point_of(it).state == "air" for it in (back, front)])
        assert front.body.x > 500 * 256
        spells.append((100 * max(map(hops, zip(*flying, strict=True))) / world.tick, case))
    within("L1", "Error in a rod's length (px)", stretches, 1)
    within("L1", "Energy gained, as height (px)", gains, 2)
    within("L1", "Flights of under 3 ticks, in 100 ticks", spells, 1)


@pytest.mark.parametrize("speed", [900, 4096])
def test_l1_a_rod_holds_when_one_end_hits_a_wall(angles, speed):
    world, back, front = bodies_in(Heights([100] * 200, 110), 4, 4, angles=angles)
    back.body.place(100, 50, speed)
    front.body.place(120, 50, speed)
    world.add_rod(back.body, front.body, 20)
    for _ in range(60):
        world.step(DOWN)
        assert distance(point_of(back), point_of(front)) == pytest.approx(20, abs=1)
    assert (back.body.speed, front.body.speed) == pytest.approx((0, 0), abs=1)


@pytest.mark.parametrize("width", [130, 900], ids=["against a wall", "in the open"])
@pytest.mark.parametrize("radius", [4, 8])
@pytest.mark.parametrize("speed", [256, 900, 4000])
def test_l1_a_rod_holds_when_one_end_hits_a_body(speed, radius, width):
    world, back, front, ball = bodies_in(Heights([100] * width, 110), 4, 4, radius)
    back.body.place(40, 50, speed)
    front.body.place(60, 50, speed)
    ball.body.place(121, 50)
    world.add_rod(back.body, front.body, 20)
    bumps = 0
    for _ in range(90):
        world.step(DOWN)
        bumps |= ball.events & BUMPED
        assert distance(point_of(back), point_of(front)) == pytest.approx(20, abs=1)
        assert distance(point_of(front), point_of(ball)) > 4 + radius - 1
    assert bumps


def chain_of(radii, step):
    """It hangs from the pixel (200, 100). Also gives a function for the worst rod's error."""
    world, *members = bodies_in(Heights([390] * 400, 400), *radii)
    for number, member in enumerate(members):
        member.body.throw(200 + step[0] * (number + 1), 100 + step[1] * (number + 1), 0, 0)
        world.add_rod(member.body, members[number - 1].body if number else (200, 100), 15)

    def error():
        points = [(200.5, 100.5)] + [(point_of(it).x, point_of(it).y) for it in members]
        return max(abs(math.dist(*pair) - 15) for pair in itertools.pairwise(points))

    return world, members, error


@pytest.mark.parametrize("step", [(0, 15), (15, 0), (12, -9)])
@pytest.mark.parametrize("radii", [(4, 4), (4,) * 5, (4,) * 8, (2, 2, 8), (6, 4, 2)])
def test_l1_a_chain_keeps_its_lengths_and_gains_no_energy(radii, step):
    world, members, error = chain_of(radii, step)
    lowest = head(*members)
    for _ in range(400):
        world.step(DOWN)
        assert error() <= 1
        lowest = max(lowest, head(*members))
        assert head(*members) >= lowest - 2


def test_l1_a_triangle_of_rods_keeps_its_shape_over_hills(angles):
    ground = Ground.under(1600, 360, lambda x: 100 + 0.08 * x - 8 * np.cos(x / 40))
    world, *members = bodies_in(ground.terrain, 4, 4, 4, angles=angles)
    for member, place in zip(members, [(20, 85), (44, 85), (32, 76)], strict=True):
        member.body.throw(*place, 0, 0)
    sides = list(zip(itertools.combinations(members, 2), (24, 15, 15), strict=True))
    for (one, other), length in sides:
        world.add_rod(one.body, other.body, length)
    for _ in range(400):
        world.step(DOWN)
        for (one, other), length in sides:
            assert distance(point_of(one), point_of(other)) == pytest.approx(length, abs=0.5)
    assert point_of(members[0]).x > 500


def period_of(values):
    """From the times at which they rise through 0."""
    rises = [at + a / (a - b) for at, (a, b) in enumerate(itertools.pairwise(values)) if a < 0 <= b]
    assert len(rises) > 3
    return np.mean(np.diff(rises))


def test_l2_a_pendulum_keeps_its_period_its_length_and_its_swing(angles, within):
    errors = []
    for length, degrees, gravity in itertools.product((15, 60, 200), (5, 20, 60), (32, 9)):
        world, bob = bodies_in(Heights([400] * 600, 410), 4, angles=angles, gravity=gravity)
        swing = math.radians(degrees)
        bob.body.throw(300, 200, 0, 0)
        bob.body.x = round(256 * (300.5 + length * math.sin(swing)))
        bob.body.y = round(256 * (20.5 + length * math.cos(swing)))
        world.add_rod(bob.body, (300, 20), length)
        expected = math.tau * math.sqrt(256 * length / gravity) * (1 + swing**2 / 16)
        xs = []
        for _ in range(round(5 * expected)):
            world.step(DOWN)
            xs.append(point_of(bob).x - 300.5)
            assert math.hypot(xs[-1], point_of(bob).y - 20.5) == pytest.approx(length, abs=0.5)
        last_swing = max(xs[-round(expected) :])
        assert last_swing == pytest.approx(length * math.sin(swing), rel=0.05, abs=0.25)
        errors.append((100 * abs(period_of(xs) / expected - 1), (length, degrees, gravity)))
    within("L2", "Period of a pendulum (%)", errors, 5)


def test_l2_a_weight_on_a_spring_bobs_with_the_period_of_the_formula(angles, within):
    errors = []
    for radius, stiffness in [(4, 8), (4, 45), (4, 2048), (2, 3), (8, 500)]:
        world, bob = bodies_in(Heights([900] * 100, 910), radius, angles=angles)
        world.add_spring(bob.body, (50, 20), 40, stiffness)
        rest = 20.5 + 40 + 32 * radius**2 / stiffness
        bob.body.throw(50, round(rest) + 10, 0, 0)
        expected = math.tau * math.sqrt(256 * radius**2 / stiffness)
        ys = [(world.step(DOWN), point_of(bob).y - rest)[1] for _ in range(round(8 * expected))]
        assert max(ys[-round(expected) :]) == pytest.approx(10.5, abs=1.5)
        errors.append((100 * abs(period_of(ys) / expected - 1), (radius, stiffness)))
    within("L2", "Period of a spring (%)", errors, 5)


def test_l2_two_balls_on_a_floor_swing_about_their_centre_of_mass(angles):
    world, light, heavy = bodies_in(Heights([100] * 300, 110), 3, 6, angles=angles)
    light.body.place(100, 50)
    heavy.body.place(150, 50)
    world.add_spring(light.body, heavy.body, 40, 20)
    gaps = []
    for _ in range(400):
        world.step(DOWN)
        gaps.append(distance(point_of(light), point_of(heavy)) - 40)
        assert (point_of(light).x + 4 * point_of(heavy).x) / 5 == pytest.approx(140.5, abs=1)
    assert period_of(gaps) == pytest.approx(math.tau * math.sqrt(256 * 9 * 36 / 45 / 20), rel=0.05)


def test_damping_brings_a_spring_to_rest_where_it_bears_the_weight():
    world, bob = bodies_in(Heights([300] * 100, 310), 4)
    world.add_spring(bob.body, (50, 20), 40, 64, damping=20)
    bob.body.throw(50, 90, 0, 0)
    for _ in range(300):
        world.step(DOWN)
    assert point_of(bob).y == pytest.approx(60.5 + 32 * 16 / 64, abs=0.5)


@pytest.mark.parametrize(("stiffness", "lifts"), [(8, False), (100, True)])
def test_a_spring_lifts_a_body_only_if_it_pulls_harder_than_its_weight(stiffness, lifts):
    world, bob = bodies_in(Heights([100] * 100, 110), 4)
    bob.body.place(50, 50)
    world.add_spring(bob.body, (50, 20), 40, stiffness)
    assert any([world.step(DOWN) for _ in range(30)]) == lifts


@pytest.mark.parametrize("what", ["link", "body"])
def test_a_link_goes_when_it_or_one_of_its_bodies_is_removed(what):
    world, one, other = bodies_in(Heights([100] * 300, 110), 4, 4)
    one.body.place(100, 50, -256)
    other.body.place(120, 50)
    rod = world.add_rod(one.body, other.body, 20)
    world.remove(rod if what == "link" else other.body)
    for _ in range(30):
        world.step(DOWN)
    assert (point_of(one).x, point_of(other).x) == (70.5, 120.5)


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda world, a, b: world.add_rod(a, a, 20), "itself"),
        (lambda world, a, b: world.add_rod(a, b, 7), "length must be a whole number from 8 to 255"),
        (lambda world, a, b: world.add_rod(a, (1.5, 2), 20), "x must"),
        (lambda world, a, b: world.add_rod(a, Body(a.terrain), 20), "add a body"),
        (lambda world, a, b: world.add_spring(a, b, 20, 0), "stiffness must .* 1 to 1024"),
        (lambda world, a, b: world.add_spring(a, b, 20, 9, 257), "damping"),
    ],
)
def test_a_mistake_gets_a_clear_error(mistake, words):
    world, one, other = bodies_in(Heights([100] * 300, 110), 4, 4)
    with pytest.raises(ValueError, match=words):
        mistake(world, one.body, other.body)
