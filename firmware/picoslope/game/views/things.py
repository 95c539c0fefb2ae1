"""What the player sees and hears of a level's moving things.

The code that draws each kind is loaded only for a level that has one.
"""

from picoslope.engine.events import BOWLED, BUMPED, CRUMBLED, SMASHED, STOMPED
from picoslope.engine.terrain.thing_records import Things
from picoslope.engine.terrain.things import BOULDER, CREATURE, GROUNDS, WIND
from picoslope.engine.world.world import World
from picoslope.game import sounds
from picoslope.kit.sound import Sound
from picoslope.runtime import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable


class ThingsView:
    """To draw them, call each of `draws` with the frame, the world, left, top and zoom."""

    def __init__(self, sprites: dict[str, bytes], sound: Sound, things: Things) -> None:
        self._sound = sound
        self.draws: list[Callable[[bytearray, World, int, int, int], object]] = []
        if things.kinds & (GROUNDS | 1 << WIND):
            from picoslope.gfx.solids import draw_perforated

            self.draws.append(draw_perforated)
        if things.kinds & 1 << BOULDER:
            from picoslope.game.views.boulders import BouldersView

            self.draws.append(BouldersView(sprites, things).draw)
        if things.kinds & 1 << CREATURE:
            from picoslope.game.views.creatures import CreaturesView

            self.draws.append(CreaturesView(sprites, things).draw)

    def announce(self, events: int) -> None:
        if events & SMASHED:
            self._sound.play(sounds.SMASH)
        elif events & (BOWLED | STOMPED):
            self._sound.play(sounds.BOWL)
        elif events & CRUMBLED:
            self._sound.play(sounds.CRUMBLE)
        elif events & BUMPED:
            self._sound.play(sounds.LAND)
