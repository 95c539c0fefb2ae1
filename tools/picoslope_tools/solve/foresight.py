"""What a player can see of a run. It runs on unix MicroPython too."""

from picoslope.engine.events import JUMPED, STOMPED, TOUCHED_SPRING
from picoslope.engine.states import AIR
from picoslope.game.rules.attempt import Attempt
from picoslope.game.rules.lookout import Lookout
from picoslope.game.views.chase import Chase
from picoslope.gfx.frame import HEIGHT, WIDTH


class Foresight:
    """Has the game's own camera and lookout, and watches for a blind jump.

    That is one which lands where the screen did not show at take-off, with no sign there.
    """

    def __init__(self, attempt: Attempt) -> None:
        self._attempt = attempt
        self.lookout = Lookout(attempt.terrain)
        self.camera = Chase(attempt.terrain, self.lookout)
        self.cut()

    def cut(self) -> None:
        """The body has been put somewhere."""
        self.lookout.update(self._attempt.body)
        self.camera.cut_to(self._attempt.body)
        self._left, self._top = self.camera.left, self.camera.top  # at take-off
        self.jumped = self._told = False

    def is_blind(self) -> bool:
        """Call it after each step."""
        attempt, body, camera = self._attempt, self._attempt.body, self.camera
        self.lookout.update(body)
        camera.follow(body)
        in_line = 0 <= (body.x >> 8) - self._left < WIDTH
        if body.state == AIR and not attempt.events & (TOUCHED_SPRING | STOMPED):
            self.jumped = self.jumped or attempt.events & JUMPED != 0
            return self.jumped and not (self._told or in_line)
        seen = in_line and 0 <= (body.y >> 8) - self._top < HEIGHT - body.radius
        blind = self.jumped and not (seen or self._told)
        self._left, self._top = camera.left, camera.top
        self.jumped = False
        self._told = attempt.marks.sign >= 0
        return blind
