"""Draws what the lookout has seen, at the edge of the screen."""

from picoslope.engine.maths.fixed import clamp
from picoslope.game.rules.lookout import DANGER, Lookout
from picoslope.gfx.frame import HEIGHT, WIDTH
from picoslope.gfx.sprites import draw_sprite
from picoslope.runtime import const

_SIZE = const(9)  # px


class Pointers:
    def __init__(self, lookout: Lookout, sprites: dict[str, bytes]) -> None:
        self._lookout = lookout
        self._pictures = [sprites[f"land{kind}"] for kind in range(1, DANGER + 1)]

    def draw(self, frame: bytearray, left: int, top: int) -> None:
        lookout = self._lookout
        if lookout.landing:
            x = (lookout.x >> 8) - left
            y = (lookout.y >> 8) - top
            if not (0 <= x < WIDTH and y < HEIGHT - 4):
                x = clamp(x - _SIZE // 2, 0, WIDTH - _SIZE)
                y = clamp(y - _SIZE, _SIZE, HEIGHT - _SIZE)
                draw_sprite(frame, self._pictures[lookout.landing - 1], x, y, 1)
        if lookout.warning:
            x = WIDTH - _SIZE if lookout.warning > 0 else 0
            draw_sprite(frame, self._pictures[DANGER - 1], x, _SIZE, 1)
