"""Times a level's rules and the drawing of its things, without the rest of the game.

That leaves room for many more things than a level of the game could have.
"""

import gc

from picoslope.board.clock import ticks_diff, ticks_us
from picoslope.board.data_files import PackedFiles
from picoslope.board.heap import collect_often, plug_holes
from picoslope.engine import Level
from picoslope.engine.terrain.base import FULL_SIZE
from picoslope.game.rules.attempt import Attempt
from picoslope.game.views.things import ThingsView
from picoslope.kit.assets import Assets
from picoslope.kit.sound import Sound
from picoslope.runtime import TYPE_CHECKING

if TYPE_CHECKING:
    from picoslope_tools.device.on_pico.given import given


def time_things(file: str) -> "tuple[int, int]":
    """The microseconds that the whole run takes, and the bytes that it allocates."""
    collect_often()
    level = Level(given[file])
    assert level.things
    view = ThingsView(Assets(PackedFiles()).sprites("things"), Sound(print), level.things)
    attempt = Attempt(level)
    assert attempt.world
    frame = bytearray(1024)
    keys = given["keys"]
    plug_holes()
    gc.disable()  # or garbage could go uncounted
    before = gc.mem_alloc()  # type: ignore[attr-defined]
    began = ticks_us()
    for tick in range(len(keys)):
        attempt.step(keys[tick])
        for draw in view.draws:
            draw(frame, attempt.world, 0, 0, FULL_SIZE)
    microseconds = ticks_diff(ticks_us(), began)
    allocated = gc.mem_alloc() - before  # type: ignore[attr-defined]
    gc.enable()
    return microseconds, allocated
