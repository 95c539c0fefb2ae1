"""The parts of a world's public interface that our own game does without. `World` hands them on.

Each loads its own code when it is first used.
"""

from picoslope.engine.body import Body
from picoslope.engine.moves.motion import launch, note_ride
from picoslope.engine.moves.placing import check_ground
from picoslope.engine.states import OUT
from picoslope.engine.world.contacts.member import Member
from picoslope.engine.world.stages import DRIVE, HOLD, PULL
from picoslope.runtime import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from picoslope.engine.world.for_games.grounds import Ground, Grounds
    from picoslope.engine.world.for_games.links import Link, Links


class Extras:
    def __init__(self, world: "Any") -> None:  # noqa: ANN401
        self._world = world
        self._grounds: Grounds | None = None
        self._links: Links | None = None

    def remove(self, body: object) -> None:
        """Take out a body, which can then take its own steps, or else a rod or a spring."""
        world = self._world
        if self._grounds is not None and body in self._grounds.listed:
            raise ValueError("ground cannot be removed, so switch it off")
        if self._links is not None:
            self._links.remove(body)
        for member in world.members:
            if member.body is body:
                _leave(member, world.everyone())
        world.members = [member for member in world.members if member.body is not body]

    def add_ground(self, corners: "Sequence[tuple[int, int]]", x: int, y: int) -> "Ground":
        """New ground for the game to move and turn. Its corners are in px from a pivot, (x, y)."""
        return self._all_grounds().add(corners, x, y)

    def ground_named(self, name: str) -> "Ground":
        """The level's moving ground that has this Name in Tiled."""
        return self._all_grounds().named(name)

    def add_rod(self, body: Body, other: "Body | tuple[int, int]", length: int) -> "Link":
        """Keep a body `length` px from another, or from a fixed pixel."""
        return self._all_links().add(body, other, length, None, 0)

    def add_spring(
        self,
        body: Body,
        other: "Body | tuple[int, int]",
        length: int,
        stiffness: int,
        damping: int = 0,
    ) -> "Link":
        """Pull a body toward `length` px from another, or from a fixed pixel."""
        return self._all_links().add(body, other, length, stiffness, damping)

    def describe(self, what: object) -> object:
        """The `Ground` that has an index. Anything else is itself."""
        listed = self._all_grounds().listed
        return listed[what] if isinstance(what, int) and what >= 0 else what

    def reset(self) -> None:
        if self._grounds is not None:
            self._grounds.reset()
        if self._links is not None:
            self._links.reset()

    def _all_grounds(self) -> "Grounds":
        if self._grounds is None:
            from picoslope.engine.world.for_games.grounds import Grounds

            self._grounds = Grounds(self._world)
            self._world.describe = self.describe
            self._world.make_room_for_all()
            self._world.set_stage(DRIVE, self._grounds.advance)
        return self._grounds

    def _all_links(self) -> "Links":
        if self._links is None:
            from picoslope.engine.world.for_games.links import Links

            self._links = Links(self._world)
            self._world.set_stage(PULL, self._links.pull)
            self._world.set_stage(HOLD, self._links.hold)
        return self._links


def _leave(member: Member, everyone: "list[Member]") -> None:
    """It keeps its true velocity, and feels only still ground from now on."""
    body = member.body
    sensors = body.context.sensors
    sensors.member = sensors.around = None
    sensors.has_solids = 0
    sensors.pixels = sensors.still
    note_ride(body, 0, 0, False)
    if body.state != OUT:
        check_ground(body, sensors)
    member.measure_against(0, 0)
    for other in everyone:
        if other.perch is member:
            other.perch = None
            launch(other.body, other.body.vx, other.body.vy)
            other.measure_against(0, 0)
