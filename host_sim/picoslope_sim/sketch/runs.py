"""A run is the buttons of each tick, from the first press to the goal.

Up never reaches the body, so in a run it stands for the pause menu's return to the checkpoint.
"""

from picoslope.engine.buttons import UP
from picoslope.engine.terrain.level import GOAL, Level
from picoslope.game.rules.attempt import PUT_BACK, Attempt
from picoslope.game.rules.ghost import Recorder
from picoslope.runtime import TYPE_CHECKING

if TYPE_CHECKING:
    from picoslope_sim.encoding.work import Work

_AT_ONCE = 32  # ticks


def replay(level: bytes, run: bytes) -> "Work[tuple[int, bytes] | None]":
    """The run's time in ticks and its ghost's path, or None if it does not reach the goal."""
    attempt = Attempt(Level(level))
    recorder = Recorder(bytearray(2 * len(run) + 16))  # room for a whole place at every entry
    was_put_back = False
    for tick, buttons in enumerate(run):
        if buttons & UP:
            attempt.put_back()
            was_put_back = True
        if not attempt.time:
            recorder.note(attempt.body, 0, True)
            was_put_back = False
        outcome = attempt.step(buttons & ~UP)
        was_put_back |= outcome == PUT_BACK
        if attempt.time & 3 == 0 or outcome == GOAL:
            recorder.note(attempt.body, attempt.time, was_put_back)
            was_put_back = False
        if attempt.finished:
            return attempt.time, bytes(recorder.path())
        if tick % _AT_ONCE == 0:
            yield None
    return None
