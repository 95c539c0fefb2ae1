"""A boulder: a body that is always a ball. It hangs where it was drawn until it is released."""

from picoslope.engine.body import Body
from picoslope.engine.moves.motion import launch, move_to
from picoslope.engine.states import OUT
from picoslope.engine.terrain.things import DEADLY, Thing
from picoslope.engine.world.contacts.member import Member
from picoslope.engine.world.things.nearby import RANGE_X, RANGE_Y
from picoslope.runtime import TYPE_CHECKING

if TYPE_CHECKING:
    from picoslope.engine.world.contacts.surroundings import Surroundings


class Boulder(Member):
    def __init__(
        self, thing: Thing, index: int, body: Body, surroundings: "Surroundings | None"
    ) -> None:
        self.index = index  # its place among the world's boulders
        self.next_near: Boulder | None = None  # the next of those that are `near`
        self.near = False
        self._home_x = (2 * thing.left + thing.width) << 7
        self._home_y = (2 * thing.top + thing.height) << 7
        trigger, _ = thing.numbers
        self._trigger = min(trigger << 8 or RANGE_X, RANGE_X)
        Member.__init__(self, body, surroundings)
        self.deadly = thing.flags & DEADLY != 0
        self.dozes = True

    def reset(self) -> None:
        body = self.body
        body._reset()
        move_to(body, self._home_x, self._home_y)
        launch(body, 0, 0)
        Member.reset(self)
        self._range = self._trigger
        self._waiting = True
        self._left = self._top = 0  # where its carrier was, when it began to wait

    def look_out(self, left: int, top: int, right: int, bottom: int) -> None:
        """Note whether it could come to move while the game's bodies stay in this box."""
        body = self.body
        carrier = None if self.surroundings is None else self.surroundings.carrier
        if carrier is not None:
            self.near = carrier.awake or not self._waiting
        else:
            self.near = not self._waiting or (
                left - RANGE_X <= body.x <= right + RANGE_X
                and top - RANGE_Y <= body.y <= bottom + RANGE_Y
            )

    def takes_part(self, left: int, top: int, right: int, bottom: int) -> bool:
        """Whether it moves in this tick, when the game's bodies are in this box."""
        body = self.body
        carrier = None if self.surroundings is None else self.surroundings.carrier
        if carrier is not None:
            near = carrier.awake
        else:
            near = left - self._range <= body.x <= right + self._range
            near = near and top - RANGE_Y <= body.y <= bottom + RANGE_Y
        if near == self._waiting:
            if carrier is not None:  # it goes on while they sleep, so the boulder must catch up
                if near:
                    across = carrier.left - self._left
                    move_to(body, body.x + (across << 8), body.y + (carrier.top - self._top << 8))
                self._left = carrier.left
                self._top = carrier.top
            # A mover may be passing through its place, and then it must wait a little longer.
            near = near and self.sensors.fits(body.x, body.y, body.layer)
            self._waiting = not near
            self._range = RANGE_X
            if near:
                Member.reset(self)
        return near and body.state != OUT
