"""A screen that says what went wrong."""

from picoslope.engine.buttons import A
from picoslope.engine.native import TYPE_CHECKING
from picoslope.game.scene import Scene
from picoslope.gfx.frame import HEIGHT, WIDTH, fill_box

if TYPE_CHECKING:
    from picoslope.game.loop import Game


class Notice(Scene):
    """It stands in front of the scene `behind` until A is pressed."""

    def __init__(self, game: "Game", message: str, behind: Scene) -> None:
        self._game = game
        self._lines = game.font.wrap(message)[:5]
        self._behind = behind

    def update(self, buttons: int, pressed: int) -> None:
        if pressed & A:
            self._game.scene = self._behind
            self._game.ignore(A)

    def draw(self, frame: bytearray) -> None:
        fill_box(frame, 0, 0, WIDTH, HEIGHT, 0)
        for row in range(len(self._lines)):
            self._game.font.centre(frame, self._lines[row], 2 + 10 * row)
        self._game.font.centre(frame, b"PRESS A", 56)
