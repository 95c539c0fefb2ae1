"""What the player sees and hears of a level's moving things.

The code that draws each kind is loaded only for a level that has one, as the heap budget needs.
"""

from picoslope.engine.events import BOWLED, BUMPED, CRUMBLED, SMASHED, STOMPED
from picoslope.engine.world.world import World
from picoslope.game import sound as sounds
from picoslope.game.assets import Assets
from picoslope.runtime import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Protocol

    class View(Protocol):
        def draw(self, frame: bytearray, left: int, top: int) -> object: ...


class ThingsView:
    def __init__(self, assets: Assets, sound: sounds.Sound, world: World) -> None:
        self._world = world
        self._sound = sound
        self._draw_solids = None
        self._views: list[View] = []
        if world.near_solids.things:
            from picoslope.gfx.solids import draw_solids

            self._draw_solids = draw_solids
        if world.boulders:
            from picoslope.game.views.boulders import BouldersView

            self._views.append(BouldersView(assets.sprites("things"), world))
        if world.creatures:
            from picoslope.game.views.creatures import CreaturesView

            self._views.append(CreaturesView(assets.sprites("things"), world))

    def announce(self, events: int) -> None:
        if events & SMASHED:
            self._sound.play(sounds.SMASH)
        elif events & (BOWLED | STOMPED):
            self._sound.play(sounds.BOWL)
        elif events & CRUMBLED:
            self._sound.play(sounds.CRUMBLE)
        elif events & BUMPED:
            self._sound.play(sounds.LAND)

    def draw(self, frame: bytearray, left: int, top: int) -> None:
        if self._draw_solids is not None and self._world.near_solids.count:
            self._draw_solids(frame, self._world, left, top)
        for view in self._views:
            view.draw(frame, left, top)
