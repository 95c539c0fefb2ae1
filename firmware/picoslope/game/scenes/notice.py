"""A screen that says what went wrong."""

from picoslope.engine.buttons import A
from picoslope.game.routes import Dismiss, Route, Scene
from picoslope.gfx.sprites import Font
from picoslope.kit.message import Message


class Notice(Scene):
    """It covers another scene until A is pressed."""

    def __init__(self, font: Font, message: str) -> None:
        self._message = Message(font, message)

    def update(self, buttons: int, pressed: int) -> "Route | None":
        return Dismiss() if pressed & A else None

    def draw(self, frame: bytearray) -> None:
        self._message.draw(frame)
