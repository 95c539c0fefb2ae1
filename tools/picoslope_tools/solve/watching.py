"""Measures what the screen shows in the course of a run."""

from typing import NamedTuple

import numpy as np

from picoslope.engine import AIR, Level
from picoslope.game.rules.attempt import Attempt
from picoslope.game.views.hud import Signs
from picoslope.gfx.frame import WIDTH
from picoslope.gfx.sprites import Font
from picoslope_tools.art import font_glyphs, posts
from picoslope_tools.levels.planes import terrain_pixels
from picoslope_tools.solve.player_view import Foresight, View

MARGIN = 20  # px of the screen


class Watch(NamedTuple):
    ahead: list[int]  # for each fast tick, for how many more the run stays in that tick's frame
    # The rest are counts of ticks.
    ticks: int
    inside: int  # with the body's middle at least MARGIN from both sides of the screen
    ground: int  # with some still ground in view
    captions: int  # with a sign's words up


def watch(data: bytes, script: bytes) -> Watch:
    level = Level(data)
    attempt = Attempt(level)
    body, foresight = attempt.body, Foresight(attempt)
    picture = terrain_pixels(level.terrain)
    captions = {at: it for at, it in level.words.items() if it.decode() not in posts()}
    signs = Signs(Font(font_glyphs()), captions)
    places: list[tuple[int, int, bool]] = []
    fast: list[tuple[int, View]] = []
    inside = ground = showing = 0
    for tick, buttons in enumerate(script):
        attempt.step(buttons)
        foresight.is_blind()
        signs.update(attempt.marks.sign)
        view = foresight.view()
        places.append((body.x >> 8, body.y >> 8, body.state == AIR))
        if abs(complex(body.vx, body.vy)) > 2 * body.tuning.walk_speed:
            fast.append((tick, view))
        inside += MARGIN <= ((body.x >> 8) - view.left) * WIDTH // view.width < WIDTH - MARGIN
        rows = slice(*np.maximum((view.top, view.top + view.height), 0))
        ground += bool(picture[rows, view.left : view.left + view.width].any())
        showing += bool(signs.showing)
    ahead = [ticks for tick, view in fast if (ticks := _ticks_within(view, places[tick:]))]
    return Watch(ahead, len(script), inside, ground, showing)


def _ticks_within(view: View, places: list[tuple[int, int, bool]]) -> int:
    """0 if they all are, as near the goal. A flight above the top of the frame hides no ground."""
    for ticks, (x, y, is_flying) in enumerate(places):
        if not view.shows(x, max(y, view.top) if is_flying else y):
            return ticks
    return 0
