"""Winds a world back to an earlier tick, for programs that search. A game never loads this."""

from array import array

from picoslope.engine.snapshots import Snapshots
from picoslope.engine.world.world import World
from picoslope.runtime import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Any


class WorldSnapshots:
    """Saves and restores a world, with its bodies and the numbers of any `others` beside it."""

    def __init__(self, world: World, *others: object) -> None:
        self._world = world
        self._boulders = boulders = world.all_boulders
        self._members = members = world.everyone()
        awake = world.awake
        self._buffers: list[Any] = [awake.rows, awake.records, awake.places, awake.memory]
        if boulders and boulders.spares:
            self._buffers += [boulders.spares.kept, boulders.spares.ranges]
        self._buffers += [member.around.near for member in members if member.around]
        self._parts = []
        for member in members:
            beside = [member, member.around] if member.around else [member]
            if member is members[0]:
                beside += [world, awake] + list(others)
            self._parts.append(Snapshots(member.body, *beside))

    def save(self) -> "list[Any]":
        members = self._members
        chain = []  # the near boulders, by their places among the members
        boulder = self._boulders.first if self._boulders else None
        while boulder is not None:
            chain.append(members.index(boulder))
            boulder = boulder.next_near
        perches = array("b", [members.index(it.perch) if it.perch else -1 for it in members])
        return (
            [it.save() for it in self._parts] + [it[:] for it in self._buffers] + [chain, perches]
        )

    def restore(self, saved: "list[Any]") -> None:
        members = self._members
        for at in range(len(self._buffers)):
            self._buffers[at][:] = saved[len(members) + at]
        # As in a step, or a restored body's look would disturb the half-restored world.
        self._world.awake.first = members[0]
        for at in range(len(members)):
            member = members[at]
            self._parts[at].restore(saved[at])
            member.perch = members[saved[-1][at]] if saved[-1][at] >= 0 else None
            if member.around:
                member.around.is_stale = True
        self._world.awake.first = None
        if self._boulders:
            self._boulders.first = None
            for at in saved[-2][::-1]:
                members[at].next_near = self._boulders.first
                self._boulders.first = members[at]
