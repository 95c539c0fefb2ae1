"""Winds a world back to an earlier tick, for programs that search. A game never loads this."""

from array import array

from picoslope.engine.snapshots import Snapshots
from picoslope.engine.world.world import World


class WorldSnapshots:
    """Saves and restores a world, with its bodies and the numbers of any `others` beside it."""

    def __init__(self, world: World, *others: object) -> None:
        self._world = world
        self._members = members = world._members + list(world.boulders)
        things = world.near_solids.things + world.creatures
        self._parts = [Snapshots(members[0].body, members[0], world, *(things + list(others)))]
        self._parts += [Snapshots(member.body, member) for member in members[1:]]

    def save(self) -> "list[array[int]]":
        carriers = array("i")
        for member in self._members:
            around = member.surroundings
            carriers.append(around.carrier.index if around and around.carrier else -1)
        return [part.save() for part in self._parts] + [carriers]

    def restore(self, saved: "list[array[int]]") -> None:
        world = self._world
        members = self._members
        for member in members:  # or a restored body's look would disturb the half-restored world
            if member.surroundings:
                member.surroundings.in_a_step = True
        for at in range(len(self._parts)):
            self._parts[at].restore(saved[at])
        for nearby in (world.near_solids, world.near_creatures):
            awake = [thing for thing in nearby.things if thing.awake]
            nearby.count = len(awake)
            nearby.awake[: len(awake)] = awake
        world.chain_boulders()
        for at in range(len(members)):
            around = members[at].surroundings
            if around:
                carrier = saved[-1][at]
                around.set_carrier(world.near_solids.things[carrier] if carrier >= 0 else None)
                around.stale = True
                around.in_a_step = False
