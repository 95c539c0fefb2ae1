"""Row H1: speed comes from height, and hopping along level ground earns little."""

import numpy as np
import pytest

from picoslope.engine import Body, Heights, Tuning
from picoslope_tools.script import parse_script
from support.worlds import G, World, run

TUNING = Tuning()
PACE = TUNING.walk_speed / 256
JUMP = TUNING.jump_speed / 256
LEVEL = Heights([100] * 4000, 160)


def held_pace(rhythm, speed=0.0, **options):
    """Over the second half of about 12 s of a rhythm, in walking paces."""
    keys = parse_script(rhythm)
    beats = max(360 // len(keys), 2)
    path = run(LEVEL, keys * 2 * beats, (20, 90), speed=speed, **options)
    return (path[-1].x - path[beats * len(keys)].x) / (beats * len(keys) * PACE)


def rhythms():
    yield from (f"RA*{hold} R*{gap}" for hold in range(1, 70, 6) for gap in (1, 4))
    random = np.random.default_rng(1)
    for _ in range(12):  # with a dive before the glide, or a roll between hops
        first, dive, glide, roll = random.integers(1, (20, 14, 30, 12))
        yield f"RA*{first} DA*{dive} RA*{glide} {random.choice(['R', 'D', 'DA'])}*{roll} R*1"


def test_h1_no_rhythm_holds_much_more_than_walking_pace(angles, within):
    paces = [(held_pace(rhythm, angles=angles), rhythm) for rhythm in rhythms()]
    within("H1", "Pace held by hopping on level ground (walking paces)", paces, 1.5)


@pytest.mark.parametrize("rhythm", ["RA*1 R*1", "RA*20 R*1", "RA*45 R*1", "RA*12 R*20"])
def test_h1_hopping_does_not_keep_a_speed_that_running_would_lose(rhythm):
    assert held_pace(rhythm, speed=4 * PACE) <= 1.5


def test_h1_hopping_as_a_ball_does_not_escape_friction():
    path = run(LEVEL, parse_script("D*7 DA*22 RA*18") * 20, (20, 90), speed=3.5)
    lost_by_rolling = len(path) * TUNING.roll_friction / 256
    assert min(point.vx for point in path[-47:]) < 3.5 - lost_by_rolling / 3


def landing(path):
    return next(tick for tick in range(2, len(path)) if path[tick].state != "air")


@pytest.mark.parametrize("speed", [PACE, 3, 6])
def test_one_jump_keeps_the_speed_of_its_run_up(speed):
    path = run(LEVEL, "RA*19 R*40", (20, 90), speed=speed, run_drag=0)
    ticks = landing(path)
    assert ticks == pytest.approx(2 * JUMP / G, abs=1)
    assert path[ticks].x - path[0].x == pytest.approx(speed * ticks, abs=1)


def test_glide_from_a_jump_goes_as_far_as_one_from_the_same_place_in_the_air():
    world = World.under(900, 200, lambda x: np.where(x < 40, 40, 190))
    jumped = world.run("RA*500", (36, 30), speed=PACE)
    top = next(point for point in jumped[2:] if point.vy >= 0)
    thrown = world.run("RA*500", (top.x, top.y), velocity=(top.vx, -1))
    assert jumped[landing(jumped)].x == pytest.approx(thrown[landing(thrown)].x, rel=0.06)


def test_speed_that_a_drop_paid_for_is_kept_on_landing():
    world = World.under(900, 200, lambda x: np.where(x < 40, 40, 190))
    path = world.run("RA*2 R*44 A*1 RA*200", (36, 30), speed=PACE, buffer_ticks=0)
    down = landing(path)
    assert path[down].vx > 1.3 * PACE
    assert path[down + 3].vx == pytest.approx(path[down].vx - 3 * TUNING.run_drag / 256, abs=0.01)


def test_push_in_the_air_is_kept_on_landing():
    body = Body(LEVEL, Tuning(run_drag=0))
    body.place(20, 90, TUNING.walk_speed)
    keys = parse_script("RA*30 R*40")
    for tick, buttons in enumerate(keys):
        body.step(buttons)
        if tick == 30:
            body.push(512, 0)
            pushed = body.vx
    assert body.speed == pushed
