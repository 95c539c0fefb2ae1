"""Draws what stands out from the ground: gems, posts and flags, the ghost, and the pointers."""

from picoslope.engine.maths.fixed import clamp
from picoslope.engine.sensing.disc import RADIUS_PX
from picoslope.engine.terrain.level import CHECKPOINT, GEM, GOAL, SIGN
from picoslope.game.rules.ghost import Ghost
from picoslope.game.rules.lookout import DANGER, Lookout
from picoslope.game.rules.marks import Marks
from picoslope.gfx.frame import HEIGHT, WIDTH
from picoslope.gfx.sprites import draw_sprite
from picoslope.runtime import const

_POLE = const(16)  # px; the height of a flag or a post, which is the most that a sprite overhangs

_SIZE = const(9)  # px


class MarksView:
    def __init__(self, sprites: dict[str, bytes]) -> None:
        self._pictures = {
            kind: (sprites[name + "0"], sprites[name + "1"])
            for kind, name in ((GOAL, "flag"), (GEM, "gem"), (CHECKPOINT, "post"))
        }

    def draw(self, frame: bytearray, marks: Marks, left: int, top: int, phase: int) -> None:
        """`phase`, 0 or 1, animates gems and flags."""
        right = left + (WIDTH + 8)
        bottom = top + (HEIGHT + 8)
        index = -1
        while True:
            index = marks.next_in(index + 1, left - _POLE, top - _POLE, right, bottom)
            if index < 0:
                return
            kind, x, y, width, height = marks.listed[index]
            x += (width >> 1) - left
            y -= top
            if kind == GEM:
                draw_sprite(frame, self._pictures[GEM][phase], x - 2, y + (height >> 1) - 3, 1)
            elif kind != SIGN:
                picture = self._pictures[kind][phase if kind == GOAL else index == marks.checkpoint]
                draw_sprite(frame, picture, x, y + height - _POLE, 1)


class GhostView:
    def __init__(self, ghost: Ghost, sprites: dict[str, bytes]) -> None:
        self._ghost = ghost
        self._pictures = (sprites["ghost"], sprites["ghost_ball"])

    def draw(self, frame: bytearray, left: int, top: int) -> None:
        """Off the screen, it keeps half in view at the edge, to show who is ahead."""
        ghost = self._ghost
        if ghost.visible:
            x = clamp((ghost.x >> 2) - RADIUS_PX - left, -5, 125)
            y = clamp((ghost.y >> 2) - RADIUS_PX - top, -5, 61)
            draw_sprite(frame, self._pictures[ghost.tucked], x, y, ghost.facing)


class Pointers:
    """What the lookout has seen, at the edge of the screen."""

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
