"""Draws what stands out from the ground: gems, posts and flags, the ghost, and the pointers."""

from picoslope.engine.maths.boxes import next_in
from picoslope.engine.maths.fixed import clamp
from picoslope.engine.sensing.disc import RADIUS_PX
from picoslope.engine.terrain.base import FULL_SIZE
from picoslope.engine.terrain.level import CHECKPOINT, GEM, GOAL
from picoslope.game.rules.ghost import Ghost
from picoslope.game.rules.lookout import DANGER, Lookout
from picoslope.game.rules.marks import Marks
from picoslope.gfx.frame import HEIGHT, WIDTH
from picoslope.gfx.sprites import draw_picture
from picoslope.runtime import const, len

SMALL_ZOOM = const(24)  # below this, things are drawn with their small pictures
_POLE = const(16)  # px; the height of a flag or a post, which is the most that a sprite overhangs
_SIZE = const(9)  # px, of a pointer


class MarksView:
    """`posts` is the picture of each sign that shows a button, by the index of its mark."""

    def __init__(self, sprites: dict[str, bytes], posts: dict[int, bytes]) -> None:
        self._gems = sprites["gems"]
        self._flags = sprites["flags"]
        self._checkpoints = sprites["checkpoints"]
        self._posts = posts

    def draw(
        self, frame: bytearray, marks: Marks, left: int, top: int, zoom: int, phase: int
    ) -> None:
        """`phase`, 0 or 1, animates gems and flags."""
        right = left + (WIDTH + 8) * FULL_SIZE // zoom
        bottom = top + (HEIGHT + 8) * FULL_SIZE // zoom
        end = len(marks.listed)
        index = -1
        while (
            index := next_in(
                marks.boxes, index + 1, end, left - 2 * _POLE, top - _POLE, right, bottom
            )
        ) >= 0:
            if marks.taken[index]:
                continue
            kind, x, y, width, height = marks.listed[index]
            x = (x + (width >> 1) - left) * zoom >> 5
            y = (y + (height >> 1 if kind == GEM else height) - top) * zoom >> 5
            if kind == GEM:
                draw_picture(frame, self._gems, 2 * (zoom < SMALL_ZOOM) + phase, x - 2, y - 3, 1)
            elif kind == GOAL:
                draw_picture(frame, self._flags, phase, x, y - _POLE, 1)
            elif kind == CHECKPOINT:
                draw_picture(frame, self._checkpoints, index == marks.checkpoint, x, y - _POLE, 1)
            elif index in self._posts:
                draw_picture(frame, self._posts[index], 0, x - 5, y - _POLE, 1)


class GhostView:
    def __init__(self, ghost: Ghost, sprites: dict[str, bytes]) -> None:
        self._ghost = ghost
        self._strip = sprites["ghosts"]

    def draw(self, frame: bytearray, left: int, top: int, zoom: int) -> None:
        """Off the screen, it keeps half in view at the edge, to show who is ahead."""
        ghost = self._ghost
        if ghost.visible:
            x = clamp(((ghost.x >> 2) - left) * zoom >> 5, 0, WIDTH) - RADIUS_PX
            y = clamp(((ghost.y >> 2) - top) * zoom >> 5, 1, HEIGHT + 1) - RADIUS_PX
            pose = 2 * (zoom < SMALL_ZOOM) + ghost.tucked
            draw_picture(frame, self._strip, pose, x, y, ghost.facing)


class Pointers:
    """What the lookout has seen, at the edge of the screen."""

    def __init__(self, lookout: Lookout, sprites: dict[str, bytes]) -> None:
        self._lookout = lookout
        self._strip = sprites["pointers"]

    def draw(self, frame: bytearray, left: int, top: int, zoom: int) -> None:
        lookout = self._lookout
        if lookout.landing:
            x = ((lookout.x >> 8) - left) * zoom >> 5
            y = ((lookout.y >> 8) - top) * zoom >> 5
            if not (0 <= x < WIDTH and y < HEIGHT - 4):
                x = clamp(x - _SIZE // 2, 0, WIDTH - _SIZE)
                y = clamp(y - _SIZE, _SIZE, HEIGHT - _SIZE)
                draw_picture(frame, self._strip, lookout.landing - 1, x, y, 1)
        if lookout.warning:
            x = WIDTH - _SIZE if lookout.warning > 0 else 0
            draw_picture(frame, self._strip, DANGER - 1, x, _SIZE, 1)
