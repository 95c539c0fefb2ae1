"""A Tiled map's world, and a player in it. Everything here is in pixels."""

from picoslope.engine import Body, Level, Tuning, World
from picoslope.engine.states import STATE_NAMES
from picoslope_tools.levels.loading import compile_level
from picoslope_tools.script import parse_script
from support.paths import FIXTURES
from support.tiled_maps import shape, write_map
from support.worlds import Point

FLOOR = shape("", (0, 150, 320, 10))


def point_of(member):
    """With its true velocity."""
    body = member.body
    vx, vy = body.vx + member.carried_x(), body.vy + member.carried_y()
    numbers = (value / 256 for value in (body.x, body.y, vx, vy, body.speed))
    return Point(*numbers, body.angle, STATE_NAMES[body.state])


class Stage:
    """`events` has the player's, for each tick that has been played.

    With no objects, `folder` is a map.
    """

    def __init__(self, folder, *objects, angles="tile", radius=4, **tuning):
        self.data = compile_level(write_map(folder, *objects) if objects else folder)
        self.level = Level(self.data)
        self.tuning = Tuning(**tuning)
        self.world = World(self.level, self.tuning)
        self.angles = angles
        self.player = self.add(radius)
        self.body = self.player.body
        self.events = []

    def add(self, radius=4):
        return self.world.add(Body(self.level.terrain, self.tuning, self.angles, radius))

    def ticks(self, keys):
        """Yields the player's point after each tick."""
        for buttons in parse_script(keys):
            self.events.append(self.world.step(buttons))
            yield point_of(self.player)

    def play(self, keys):
        return list(self.ticks(keys))

    def when(self, event):
        """The ticks, from 1, on which it happened to the player."""
        return [tick for tick, events in enumerate(self.events, 1) if events & event]


def case(name, start=None, **options):
    """The stage of a small input in tests/fixtures/cases, with the player at its start."""
    stage = Stage(FIXTURES / "cases" / f"{name}.tmx", **options)
    stage.body.place(*start or stage.level.start)
    return stage
