"""Our own game among things that move."""

from picoslope.gfx import draw_solids
from picoslope_tools.device.bench.yard import compile_yard
from picoslope_tools.levels.loading import compile_level
from support.playing import Session
from support.stage import FLOOR
from support.tiled_maps import shape, write_map


def test_a_retry_puts_every_thing_back():
    def places(session):
        world = session.scene.attempt.world
        draw_solids(ground := bytearray(1024), world, 0, 0)
        creatures = [(it.left, it.top) for it in world.creatures]
        return ground, creatures, world.boulders[0].body.x, session.scene.body.x

    session = Session(level=compile_yard())
    first = [places(session.press("R*16")) for _ in range(4)]
    while session.scene.attempt.time and session.tick < 200:
        session.press("U")
    assert [places(session.press("R*16")) for _ in range(4)] == first


def test_a_creature_or_a_press_costs_a_try_and_the_world_starts_again(tmp_path):
    start = shape("start", (120, 140), "<point/>")
    for danger in (
        shape("creature", (140, 140), "<point/>"),
        shape("mover", (100, 100, 40, 10), dy=40, period=80),
    ):
        session = Session(level=compile_level(write_map(tmp_path, FLOOR, start, danger)))
        attempt = session.scene.attempt
        ticks = [session.press(".").scene.attempt.world.tick for _ in range(90)]
        assert 0 in ticks
        assert attempt.body.x >> 8 == 120


def test_a_level_can_start_on_a_mover(tmp_path):
    lift = shape("mover", (100, 100, 40, 4), dx=60, period=120)
    level = compile_level(write_map(tmp_path, lift, shape("start", (120, 90), "<point/>")))
    assert Session(level=level).press(".*25 LR .*59").scene.body.x >> 8 == 180
