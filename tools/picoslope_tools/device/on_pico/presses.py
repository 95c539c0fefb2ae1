"""Times presses, from the edge on a button's pin to the last byte of the first frame to show it.

A timer pulls the pin low, as the switch would, at moments spread over the tick.
"""

from machine import Pin, Timer

from picoslope.board.clock import sleep_ms, ticks_diff, ticks_us
from picoslope.engine.buttons import TUCK
from picoslope.runtime import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Any

    from picoslope_tools.device.on_pico.given import given
    from picoslope_tools.device.on_pico.setup import Bench, start

_FRAMES_BETWEEN = 4  # for the body to stand up again, and the switch to settle


def time_presses(level: str, number: int, count: int) -> "list[int]":
    """Plays the keys without their tucks, and tucks `count` times by GP`number`."""
    board = Bench()
    keys = given["keys"]
    timer = Timer(-1)
    pin = Pin(number, Pin.OPEN_DRAIN, Pin.PULL_UP, value=1)
    pressed = [0]
    delays = [0] * count  # a list that grew would leave a hole in the heap, which slows each frame

    def press(_: Timer) -> None:
        pressed[0] = ticks_us()
        pin.value(0)

    try:
        game = start(board, level)
        play: Any = game.scene
        board.wait()
        tick = rested = done = 0
        while done < count and rested < 60:
            for _ in range(board.wait()):
                game.update(board.buttons() | keys[tick % len(keys)] & ~TUCK)
                tick += 1
            game.scene.draw(game.frame)
            board.present(game.frame)
            rested += 1
            if play.attempt.lost_ticks or play.attempt.finished:  # there is no body to tuck
                play.attempt.restart()
                tick = 0
            if rested == _FRAMES_BETWEEN:
                hertz = 60 * 2 * count // (2 * done + 1)  # a delay of part of a tick
                timer.init(mode=Timer.ONE_SHOT, freq=hertz, callback=press)
            elif rested > _FRAMES_BETWEEN and play.body.tucked:
                while not board.display.poll() and not board.display.fault:
                    sleep_ms(1)
                delays[done] = ticks_diff(ticks_us(), pressed[0])
                done += 1
                pin.value(1)
                rested = 0
    finally:
        timer.deinit()
        pin.init(Pin.IN, Pin.PULL_UP)
        board.close()
    return delays[:done]
